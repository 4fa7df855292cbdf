//go:build !unix

package main

import "os"

// peakMemory is not known here, and its row is left out.
func peakMemory(*os.ProcessState) int64 { return 0 }
