//go:build race || !amd64

package hashlife

const storesKeepOrder = false
