// Package section holds the rules for COBOL section docs.
package section
