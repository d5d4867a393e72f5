//go:build !amd64 || purego

package kernel

func (w *Sweep) best(now, later []Moments, from, to int) Moments {
	return w.runGo(now, later, from, to, nil, false)
}
