//go:build !race

package hashlife

// storesKeepOrder says that a plain store of a word is seen by another thread after all that came before it.
// Go's atomic store would also wait until it has been seen.
const storesKeepOrder = true
