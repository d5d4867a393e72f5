package main

func either[T any](c bool, a, b T) T {
	if c {
		return a
	}
	return b
}

func rotation(best bool, nukeWait, slamWait, lockWait, rageLasts int16) *model {
	down := func(t int16) int16 { return max(0, t-1) }
	return explore(state{}, func(s state, act func(float64), move func(state, float64)) {
		slam, nuke, rage, trinket, lockout := s[0], s[1], s[2], s[3], s[4]
		crit, proc := either(rage > 0, 0.4, 0.25), either(lockout <= 1, 0.15, 0)
		cast := func(base float64, slam, nuke int16, reset float64) {
			act(base * (1 + crit) * either(trinket > 0, 1.2, 1))
			for i := range 8 {
				r, c, t := i&1 > 0, i&2 > 0, i&4 > 0
				move(state{either(r, 0, down(slam)), down(nuke), either(c, rageLasts, down(rage)),
					either(t, 10, down(trinket)), either(t, lockWait, down(lockout))},
					either(r, reset, 1-reset)*either(c, crit, 1-crit)*either(t, proc, 1-proc))
			}
		}
		if nuke == 0 {
			cast(900, slam, nukeWait, 0)
		}
		if slam == 0 && (best || nuke > 0) {
			cast(300, slamWait, nuke, 0)
		}
		if best || nuke > 0 && slam > 0 {
			cast(100, slam, nuke, 0.3)
		}
	})
}

func pig() (*model, float64) {
	m := explore(state{}, func(s state, act func(float64), move func(state, float64)) {
		score, turn := s[0], s[1]
		if score+turn >= 100 {
			return
		}
		if turn > 0 {
			act(-1)
			move(state{score + turn}, 1)
		}
		act(-1.0 / 6)
		for r := int16(1); r <= 6; r++ {
			move(state{score, either(r == 1, 0, turn+r)}, 1.0/6)
		}
	})
	return m, 1 - m.total(1, func(state) float64 { return 0 })
}

func ruin() (*model, float64) {
	m := explore(state{40, 60}, func(s state, act func(float64), move func(state, float64)) {
		if s[0] > 0 && s[1] > 0 && s[0]+s[1] < 200 {
			act(0)
			for _, d := range [6][2]int16{{1, -1}, {-1, 1}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
				move(state{s[0] + d[0], s[1] + d[1]}, 1.0/6)
			}
		}
	})
	return m, m.total(1.93, func(s state) float64 { return either(s[0] == 0, 1.0, 0) })
}

func duel() (*model, float64) {
	m := explore(state{600, 600}, func(s state, act func(float64), move func(state, float64)) {
		a, b := s[0], s[1]
		if a == 0 || b == 0 {
			return
		}
		act(0)
		if s[2] == 0 {
			move(state{a, b, 1}, 0.35)
			for r := int16(1); r <= 6; r++ {
				move(state{a, max(0, b-r-either[int16](a <= 150, 8, 4)), 1}, 0.65/6)
			}
			return
		}
		move(state{a, b}, 0.4)
		for r := int16(1); r <= 8; r++ {
			move(state{max(0, a-r-either[int16](b <= 200, 7, 3)), b}, 0.6/8)
		}
	})
	return m, m.total(1, func(s state) float64 { return either(s[0] > 0, 1.0, 0) })
}
