package luck_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/luck/luck"
)

func Example() {
	program, err := luck.Parse("4d6kh3")
	if err != nil {
		log.Fatal(err)
	}
	result, err := program.Eval(context.Background(), luck.Options{})
	if err != nil {
		log.Fatal(err)
	}
	d := result.Answers[0].Dist
	fmt.Printf("mean %v, or %.2f\n", d.Mean(), d.Mean().Float64())
	fmt.Println("median", d.Quantile(0.5))
	fmt.Println("chance of 18:", d.AtLeast(18))
	// Output:
	// mean 15869/1296, or 12.24
	// median 12
	// chance of 18: 7/432
}

// One program serves any number of evaluations.
func ExampleOptions_params() {
	program, err := luck.Parse("adv(d20) + 5 >= ac")
	if err != nil {
		log.Fatal(err)
	}
	for _, ac := range []string{"16", "21"} {
		result, err := program.Eval(context.Background(), luck.Options{Params: map[string]string{"ac": ac}})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(ac, result.Answers[0].Dist.Mean())
	}
	// Output:
	// 16 3/4
	// 21 7/16
}

func ExampleOptions_game() {
	program, err := luck.Parse("crit")
	if err != nil {
		log.Fatal(err)
	}
	result, err := program.Eval(context.Background(), luck.Options{
		Game:    "poe",
		Params:  map[string]string{"crit_chance": "40%"},
		Effects: []string{"lucky-crit"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Answers[0].Dist.Mean().Float64())
	// Output: 0.64
}

func ExampleDist_Outcomes() {
	program, err := luck.Parse(`let r = d20; if r == 20 then "crit" else if r >= 9 then "hit" else "miss"`)
	if err != nil {
		log.Fatal(err)
	}
	result, err := program.Eval(context.Background(), luck.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for outcome, chance := range result.Answers[0].Dist.Outcomes() {
		fmt.Println(outcome, chance)
	}
	// Output:
	// crit 1/20
	// hit 11/20
	// miss 2/5
}

// Roll20's "<2" includes the 2.
func ExampleDialect_Parse() {
	program, err := luck.Roll20.Parse("2d6ro<2")
	if err != nil {
		log.Fatal(err)
	}
	result, err := program.Eval(context.Background(), luck.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Answers[0].Dist.Mean())
	// Output: 25/3
}

func ExampleError() {
	_, err := luck.Parse("let x = d6\nx +* 2")
	if e, ok := errors.AsType[*luck.Error](err); ok {
		fmt.Println(e.Line, e.Column, errors.Is(err, luck.ErrLimit))
	}
	// Output: 2 4 false
}

func ExampleOutcome_List() {
	program, err := luck.Parse("pool(2, d2)")
	if err != nil {
		log.Fatal(err)
	}
	result, err := program.Eval(context.Background(), luck.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for outcome, chance := range result.Answers[0].Dist.Outcomes() {
		dice, _ := outcome.List()
		fmt.Println(outcome, "has", dice[0].Number(), "on top:", chance)
	}
	// Output:
	// [1, 1] has 1 on top: 1/4
	// [2, 1] has 2 on top: 1/2
	// [2, 2] has 2 on top: 1/4
}

func ExampleDialect_Parse_anyDice() {
	program, err := luck.AnyDice.Parse(`loop N over {1..2} { output 1@Nd20 named "best of [N]" }`)
	if err != nil {
		log.Fatal(err)
	}
	result, err := program.Eval(context.Background(), luck.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, answer := range result.Answers {
		fmt.Println(answer.Label, answer.Dist.Mean().Float64())
	}
	// Output:
	// best of 1 10.5
	// best of 2 13.825
}
