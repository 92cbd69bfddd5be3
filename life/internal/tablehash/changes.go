package tablehash

import "context"

// Changes returns about how many cells change in the next generation, which is what a step costs cell by cell.
// It returns 0 if there is no room to find out.
func (p *Plane) Changes() float64 {
	p.aim(0)
	p.ctx, p.stopped = context.Background(), nil
	next := p.advance(p.widen(p.root, p.level), p.level+1)
	if p.stopped != nil {
		return 0
	}
	return p.differences(p.root, next, p.level, map[[2]ref]float64{})
}

// differences counts the cells in which two squares of a level differ.
func (s *store) differences(a, b ref, level int, known map[[2]ref]float64) float64 {
	if a == b {
		return 0
	}
	key := [2]ref{a, b}
	count, ok := known[key]
	if ok {
		return count
	}
	others := s.at(b).Quarters()
	for q, quarter := range s.at(a).Quarters() {
		if level > leafLevel {
			count += s.differences(quarter, others[q], level-1, known)
			continue
		}
		for row := quarter ^ others[q]; row != 0; row >>= 8 {
			count += float64(min(row&0xFF, 1))
		}
	}
	known[key] = count
	return count
}
