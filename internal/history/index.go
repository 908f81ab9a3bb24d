package history

import (
	"encoding/binary"
	"hash/crc32"
	"strings"
)

// The search index cuts the records into segments. For each key it lists the
// records of a segment that have it. That only finds candidates, which are
// then read and checked.
//
// SQLite's FTS5 is not used, because it reads every row to look for one or two
// characters, which is how each search begins and is a whole word in Chinese.
const (
	segmentSize = 2048
	// Long records make a shorter segment, which bounds the memory to build it.
	segmentText = 512 << 10
	// A segment's lists are spread over buckets, so that a search reads few of them.
	bucketCount = 128
	bitmapBytes = segmentSize / 8
	// A list begins with its key and its length in bytes.
	listHeader = 4 + 2
)

// key stands for one to three bytes of text, or for the value of a filter.
type key uint32

func textKey(s string) key {
	k := key(1) // keeps texts of different lengths apart
	for i := range len(s) {
		k = k<<8 | key(s[i])
	}
	return k
}

func valueKey(field, value string) key {
	return 1<<31 | key(crc32.ChecksumIEEE([]byte(field+"="+value)))
}

func (k key) bucket() int64 { return int64(k*2654435761>>16) % bucketCount }

func firstBucket(segment span) int64 { return segment.first * bucketCount }

// searchable is the text that a search looks at.
func (r *Record) searchable() string {
	return fold(r.Summary + " " + r.Subject + " " + r.Project + " " + r.Agent + " " + r.By + " " + r.Reason)
}

// fold goes through upper case, so that the two small sigmas meet.
func fold(s string) string { return strings.ToLower(strings.ToUpper(s)) }

// postings lists for each key the places in a segment that have it, in order.
type postings map[key]*[]uint16

func (p postings) add(r *Record, place uint16) {
	note := func(k key) {
		if list := p[k]; list == nil {
			p[k] = &[]uint16{place}
		} else if (*list)[len(*list)-1] != place {
			*list = append(*list, place)
		}
	}
	for _, k := range newQuery(Filter{Agent: r.Agent, Project: r.Project, Outcome: r.Outcome}).keys {
		note(k)
	}
	for word := range strings.FieldsSeq(r.searchable()) {
		for i := range len(word) {
			for end := i + 1; end <= min(i+3, len(word)); end++ {
				note(textKey(word[i:end]))
			}
		}
	}
}

// encode writes each list as 16-bit places, or as a bitmap where that is no longer.
func (p postings) encode() [][]byte {
	buckets := make([][]byte, bucketCount)
	for k, list := range p {
		size := min(2*len(*list), bitmapBytes)
		out := binary.LittleEndian.AppendUint32(buckets[k.bucket()], uint32(k))
		out = binary.LittleEndian.AppendUint16(out, uint16(size))
		if size == bitmapBytes {
			var places bitmap
			for _, place := range *list {
				places.set(place)
			}
			out = append(out, places[:]...)
		} else {
			for _, place := range *list {
				out = binary.LittleEndian.AppendUint16(out, place)
			}
		}
		buckets[k.bucket()] = out
	}
	return buckets
}

// lookUp finds a key's places in its bucket.
func lookUp(bucket []byte, k key) (places bitmap, err error) {
	for len(bucket) > 0 {
		if len(bucket) < listHeader {
			return places, ErrDamaged
		}
		end := listHeader + int(binary.LittleEndian.Uint16(bucket[4:]))
		if end > len(bucket) {
			return places, ErrDamaged
		}
		if key(binary.LittleEndian.Uint32(bucket)) != k {
			bucket = bucket[end:]
			continue
		}
		list := bucket[listHeader:end]
		if len(list) == bitmapBytes {
			return bitmap(list), nil
		}
		for ; len(list) >= 2; list = list[2:] {
			places.set(binary.LittleEndian.Uint16(list) % segmentSize)
		}
		break
	}
	return places, nil
}

// bitmap is a set of places in a segment.
type bitmap [bitmapBytes]byte

func (b *bitmap) set(place uint16)     { b[place/8] |= 1 << (place % 8) }
func (b *bitmap) has(place int64) bool { return b[place/8]&(1<<(place%8)) != 0 }

func (b *bitmap) intersect(other *bitmap) {
	for i := range b {
		b[i] &= other[i]
	}
}
