// Command reference solves the workloads of bench/states with each model's moves
// written out in Go, on one core and with no error bound. It gives their answers,
// and shows what plain compiled code costs.
package main

import (
	"fmt"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: reference WORKLOAD")
		os.Exit(2)
	}
	var m *model
	var answer float64
	switch name := os.Args[1]; name {
	case "rotation", "rotation_best":
		m = rotation(name != "rotation", 20, 6, 45, 8)
		answer = m.horizon()
	case "rotation_rate", "rotation_rate_best":
		m = rotation(name != "rotation_rate", 20, 6, 45, 8)
		answer = m.rate()
	case "rotation_large":
		m = rotation(true, 60, 12, 120, 12)
		answer = m.horizon()
	case "rotation_1m":
		m = rotation(false, 60, 12, 120, 12)
		answer = m.horizon()
	case "rotation_10m":
		m = rotation(false, 100, 30, 160, 20)
		answer = m.horizon()
	case "rotation_rate_1m", "rotation_rate_best_1m": // these are only counted: they take too long to settle
		m = rotation(name != "rotation_rate_1m", 60, 12, 120, 12)
	case "rotation_rate_10m":
		m = rotation(false, 100, 30, 160, 20)
	case "pig":
		m, answer = pig()
	case "ruin":
		m, answer = ruin()
	case "duel":
		m, answer = duel()
	default:
		fmt.Fprintln(os.Stderr, "no such workload:", name)
		os.Exit(2)
	}
	fmt.Printf(`{"mean": %.15g, "states": %d, "moves": %d}`+"\n", answer, len(m.states), len(m.to))
}
