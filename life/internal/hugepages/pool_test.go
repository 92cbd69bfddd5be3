package hugepages

import (
	"runtime"
	"slices"
	"testing"
	"time"
)

func TestAPoolGivesZerosAndTakesThemBack(t *testing.T) {
	p := NewPool()
	for _, n := range []int{1, leastMapped / 8, PageBytes/8 + 3} {
		for range 2 {
			items := Take[uint64](p, n)
			Populate(items[n/2:])
			if len(items) != n || slices.Max(items) != 0 {
				t.Fatalf("%d items are not so many zeros", n)
			}
			items[0], items[n-1] = 1, 1
			Populate(items)
			if items[0]&items[n-1] != 1 {
				t.Error("Populate changed an item")
			}
			Release(p, items)
		}
	}
	if len(p.byStart) != 0 {
		t.Errorf("%d arrays are still held", len(p.byStart))
	}
}

func TestADeadPoolIsEmptied(t *testing.T) {
	p := NewPool()
	Take[byte](p, PageBytes)
	left := p.mappings
	held := func() int {
		left.Lock()
		defer left.Unlock()
		return len(left.byStart)
	}
	for try := 0; held() > 0; try++ {
		if try == 1000 {
			t.Fatal("the array is still held")
		}
		runtime.GC()
		time.Sleep(10 * time.Millisecond)
	}
}
