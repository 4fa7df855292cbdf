//go:build !race

package testenv

const raceFlag = "-race=false"
