// Package version says which release this is.
package version

// Number is the release's version. The editor plugins and archives carry the same one.
const Number = "0.1.0"
