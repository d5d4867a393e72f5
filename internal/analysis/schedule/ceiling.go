package schedule

import (
	"context"
	"math/big"
	"slices"

	"github.com/luck/luck/internal/num"
)

// ceiling returns a value that no schedule passes. It forgets the order of time,
// and keeps only that each buff has a greatest uptime: a linear program. Any
// prices for a tick of each buff give a true bound, and the simplex method finds
// the prices that give the least.
func (p *problem) ceiling(ctx context.Context) (*big.Int, error) {
	n := len(p.timers)
	uptimes := make([]num.Rat, n+1) // and last the whole fight
	for i, t := range p.timers {
		period := t.period(p.ticks)
		uptimes[i] = num.Int(int64(p.ticks/period*t.duration + min(p.ticks%period, t.duration)))
	}
	uptimes[n] = num.Int(int64(p.ticks))
	values := make([]num.Rat, len(p.values))
	for set, value := range p.values {
		values[set] = num.FromInts(value, big.NewInt(1))
	}
	basis := newUptimeBasis(uptimes)
	var least num.Rat
	for step := range 40 * n {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		prices := basis.prices()
		set, surplus := enteringSet(values, prices[:n])
		negative := slices.IndexFunc(prices, func(p num.Rat) bool { return p.Sign() < 0 })
		if negative >= 0 {
			basis.enter(1<<negative, num.Rat{}) // its slack
			continue
		}
		bound := surplus.Mul(uptimes[n])
		for i, price := range prices[:n] {
			bound = bound.Add(price.Mul(uptimes[i]))
		}
		if step == 0 || bound.Cmp(least) < 0 {
			least = bound
		}
		if surplus.Cmp(prices[n]) <= 0 {
			break
		}
		basis.enter(set|1<<n, values[set])
	}
	return least.Floor().Big().Num(), nil
}

// enteringSet returns the set of buffs that is worth most above its price.
func enteringSet(values, prices []num.Rat) (best int, surplus num.Rat) {
	costs := make([]num.Rat, 1, len(values))
	for _, price := range prices {
		for _, cost := range costs {
			costs = append(costs, cost.Add(price))
		}
	}
	for set, value := range values {
		if over := value.Sub(costs[set]); over.Cmp(surplus) > 0 {
			best, surplus = set, over
		}
	}
	return best, surplus
}

// An uptimeBasis is the state of the revised simplex method. Each row is a row of
// the basis's inverse, and then the value of its variable.
type uptimeBasis struct {
	rows   [][]num.Rat
	values []num.Rat // of the rows' variables
}

func newUptimeBasis(limits []num.Rat) *uptimeBasis {
	n := len(limits)
	u := &uptimeBasis{values: make([]num.Rat, n)}
	for i, limit := range limits {
		row := make([]num.Rat, n+1)
		row[i], row[n] = num.Int(1), limit
		u.rows = append(u.rows, row)
	}
	return u
}

func (u *uptimeBasis) prices() []num.Rat {
	prices := make([]num.Rat, len(u.rows))
	for k, row := range u.rows {
		for i := range prices {
			prices[i] = prices[i].Add(u.values[k].Mul(row[i]))
		}
	}
	return prices
}

// enter pivots on a variable that takes one of each limit whose bit is set.
func (u *uptimeBasis) enter(takes int, value num.Rat) {
	n, leaving := len(u.rows), -1
	column := make([]num.Rat, n)
	ratio := func(k int) num.Rat { return u.rows[k][n].Div(column[k]) }
	for k, row := range u.rows {
		for i := range n {
			if takes>>i&1 == 1 {
				column[k] = column[k].Add(row[i])
			}
		}
		if column[k].Sign() > 0 && (leaving < 0 || ratio(k).Cmp(ratio(leaving)) < 0) {
			leaving = k // there is one, as every variable is bounded
		}
	}
	pivot := u.rows[leaving]
	for i := range pivot {
		pivot[i] = pivot[i].Div(column[leaving])
	}
	for k, row := range u.rows {
		for i := 0; i <= n && k != leaving; i++ {
			row[i] = row[i].Sub(column[k].Mul(pivot[i]))
		}
	}
	u.values[leaving] = value
}
