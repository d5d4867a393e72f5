package sample

import "testing"

const rotation = `
let slam = 0; let nuke = 0; let rage = 0; let trinket = 0; let lockout = 0; let damage = 0
repeat 300 {
  let base = 100
  if nuke == 0 { base = 900; nuke = 20 }
  else if slam == 0 { base = 300; slam = 6 }
  else if chance(30%) { slam = 0 }
  let crit = chance(if rage > 0 then 40% else 25%)
  damage += base * (1 + crit) * (if trinket > 0 then 1.2 else 1)
  slam = max(0, slam - 1)
  nuke = max(0, nuke - 1)
  rage = if crit then 8 else max(0, rage - 1)
  trinket = max(0, trinket - 1)
  lockout = max(0, lockout - 1)
  if lockout == 0 and chance(15%) { trinket = 10; lockout = 45 }
}
damage`

// An operation is one run.
func BenchmarkSimulate(b *testing.B) {
	for _, c := range [][2]string{{"rotation", rotation}, {"3d6", "3d6"}, {"keep", "4d6kh3"}, {"attack", "if adv(d20) + 7 >= 16 then 2d6 + 4 else 0"}} {
		b.Run(c[0], func(b *testing.B) {
			b.ReportAllocs()
			simulate(b, c[1], Options{Runs: int64(b.N), Outcomes: true})
		})
	}
}
