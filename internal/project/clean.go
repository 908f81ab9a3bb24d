package project

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
)

// IsClean reports whether git's files are known to be as they were committed,
// with nothing staged and no merge under way. Files that git does not track do not count.
func (p Project) IsClean() bool {
	if !p.IsRepository() {
		return false
	}
	for _, name := range []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"} {
		if !isGone(filepath.Join(p.git.own, name)) {
			return false
		}
	}
	data, err := readUpTo(p.IndexFile(), maxIndexSize)
	if err != nil {
		return false
	}
	isClean := true
	extensions, isWhole := readIndex(data, p.hashSize(), func(name []byte, entry IndexEntry) {
		file := filepath.Join(p.Checkout, string(name))
		isClean = isClean && (entry.Describes(file) || isSubmodule(file))
	})
	return isWhole && isClean && hasCachedTree(extensions)
}

func isSubmodule(folder string) bool {
	_, err := os.Lstat(filepath.Join(folder, ".git"))
	return err == nil
}

// hasCachedTree reports whether git still knows which tree the index amounts to.
// Staging a change makes it forget, and committing tells it again.
func hasCachedTree(extensions []byte) bool {
	const headerSize = 8
	for len(extensions) > headerSize+1 {
		body := extensions[headerSize:]
		if bytes.HasPrefix(extensions, []byte("TREE")) {
			return body[0] == 0 && body[1] != '-' // the top folder's name, and its count of entries
		}
		size := binary.BigEndian.Uint32(extensions[4:])
		extensions = body[min(int(size), len(body)):]
	}
	return false
}
