//go:build !linux

package hugepages

func preferHugePages([]byte) {}

func populate([]byte) {}
