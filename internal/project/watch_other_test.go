//go:build !linux

package project

import "testing"

func limitWatches(testing.TB, int64) {}
