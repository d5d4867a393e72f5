// Anydice sets luck against an archive of AnyDice programs with the site's own answers, such as
// github.com/posita/anydice-data. It reads the archive's rows as JSON:
//
//	gunzip < anydice-programs-2026-*.db.gz > programs.db
//	sqlite3 -json programs.db 'select program_id, program, output from programs' | go run ./tools/anydice
//
// It lists each program that does not match, and then the totals and the times. It fails if a difference has no explanation.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/luck/luck"
)

// quick is the time within which a program should be answered.
const quick = 50 * time.Millisecond

// A row is one program of the archive.
type row struct {
	ID      int64  `json:"program_id"`
	Program string `json:"program"`
	Output  string `json:"output"` // JSON, unless the site broke down
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("anydice: ")
	slow := flag.Bool("slow", false, "also list the programs that take over "+quick.String())
	flag.Parse()
	var rows []row
	if err := json.NewDecoder(os.Stdin).Decode(&rows); err != nil {
		log.Fatal("reading the archive from standard input: ", err)
	}
	counts := map[verdict]int{}
	var times []time.Duration // of the programs that have an answer on the site
	for _, r := range rows {
		start := time.Now()
		ours, err := answer(r.Program)
		took := time.Since(start)
		theirs := siteAnswerOf(r.Output)
		v, detail := judge(r.ID, ours, err, theirs)
		counts[v]++
		if theirs.answered() {
			times = append(times, took)
		}
		if v != matches && v != bothRefuse || *slow && took > quick {
			fmt.Printf("%6x  %8.1f ms  %s: %s\n", r.ID, took.Seconds()*1000, v, detail)
		}
	}
	if len(times) == 0 {
		log.Fatal("no program of the archive has an answer")
	}
	fmt.Printf("\n%d programs, of which the site answers %d\n", len(rows), len(times))
	for _, v := range slices.Sorted(maps.Keys(counts)) {
		fmt.Printf("%6d  %s\n", counts[v], v)
	}
	slices.Sort(times)
	within, _ := slices.BinarySearch(times, quick)
	fmt.Printf("\nof those that the site answers, %.1f%% take under %v; median %v, 95%% %v, slowest %v\n", 100*float64(within)/float64(len(times)), quick,
		times[len(times)/2].Round(time.Microsecond), times[len(times)*95/100].Round(time.Microsecond), times[len(times)-1].Round(time.Millisecond))
	if counts[differs]+counts[refused]+counts[lenient] > 0 {
		os.Exit(1)
	}
}

func answer(text string) (*luck.Result, error) {
	program, err := luck.AnyDice.Parse(text)
	if err != nil {
		return nil, err
	}
	return program.Eval(context.Background(), luck.Options{})
}
