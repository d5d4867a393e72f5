package engine

import (
	"github.com/luck/luck/internal/engine/evidence"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/report"
)

// askFight says what to do with a fight that a command cannot take.
func askFight(format string) fault.Note {
	return fault.Notef(format+"%s", fault.Command("fight"),
		fault.Typed(". For one hit, put a skill or an action after the file's name, as in FILE.yaml:SKILL"))
}

// Commands returns the command table, in the order in which help lists it. The
// command line, the HTTP API and the page know no other list of commands.
func Commands() []Command {
	oneRoll := askFight("this question is about one roll, and %s answers for a fight")
	return []Command{{
		Name: "odds", Aliases: []string{"compare"}, Arguments: "SUBJECT... [CHANGE]...",
		answerer: asks(odds), Result: new(report.Odds),
		Short: "What can happen, and how often?",
		Long: `Give the mean, the spread and the chance of each outcome. Several subjects
stand side by side, each compared with the first.

This is the default command: "luck 3d6" is "luck odds 3d6".`,
		Examples: []string{
			"luck 3d6",
			"luck '63..1198' 'lucky(63..1198)'",
			"luck 'adv(d20) + bonus >= ac' bonus=7 ac=16",
			"luck d3:hit damage=100 chc=50% chd=100% --vs 'chc=45% chd=120%'",
			"luck poe:spark --vs +lucky-damage -o spark.svg",
			"luck 'hits(100, 2d6)' --simulate 10000 --seed 1",
		},
		Body: `{"subjects": ["d20 >= dc"], "params": {"dc": "11"}}`,
	}, {
		Name: "fight", Arguments: "BUILD... [CHANGE]...",
		answerer: asks(wholeFight), Result: new(report.Fights),
		Short: "What does a whole fight come to, and how is it best played?",
		Long: `Give the damage a second of a build that has a rotation, with each action's share
and each buff's uptime: in the long run, for a --length, or until a --life is
gone. --play best finds the best play, and a short priority list that comes
close to it. A build is a file such as this:

  game: d3
  stats: {chc: 25%, chd: 100%}
  own_actions:
    slam: {roll: hit, stats: {damage: 300}, cooldown: 6}
    filler: {roll: hit, stats: {damage: 100}}
  own_effects:
    rage: {duration: 8, gives: {chc: 15%}}
  procs:
    - {if: crit, grants: rage}
  rotation: [slam, filler]

weights, solve, table and best take a fight too, and roll plays one.`,
		Examples: []string{
			"luck fight examples/mage.yaml",
			"luck fight examples/mage.yaml --length 5m --vs chc+=1%",
			"luck fight examples/mage.yaml --life 4000",
			"luck fight examples/mage.yaml --play best",
		},
		Body: `{"subjects": ["f.yaml"], "length": "60", "files": {"f.yaml": "game: d3\nown_actions: {jab: {roll: hit, stats: {damage: 100}}}\nrotation: [jab]"}}`,
	}, {
		Name: "table", Arguments: "SUBJECT... [CHANGE]... --for NAME=VALUES",
		answerer: asks(table), varies: true, Result: new(report.Sweep),
		Short: "How does the mean or chance vary?",
		Long: `Give the mean, or the chance, of each subject at each value of a parameter or
stat, or at each rank of an effect (0 is off). If the lead changes hands, the
best is marked. A second --for makes a grid.

Values are a range (t=1..20), a range with a step (c=0..100%:5%), a list
(ac=12,15,18 or weapon=d8,2d6), or a list of ranges (level=1..5,10,20).`,
		Examples: []string{
			"luck table 'd20 >= t' 'adv(d20) >= t' --for t=1..20",
			"luck table 'lucky(chance(c))' --for c=0..100%:5% --format wiki",
			"luck table rs3:taken min=1000 max=2000 --vs +level-20 --for lucky=0..6",
			"luck table d3:hit damage=100 --for chc=5%..75%:10% --for chd=100%..500%:100% -o grid.png",
		},
		Body: `{"subjects": ["adv(d20) >= t"], "for": ["t=1..20"]}`,
	}, {
		Name: "roll", Arguments: "SUBJECT... [CHANGE]...",
		answerer: asks(roll), Result: new(report.Rolls), unsimulated: playsAlready,
		Short: "Play it, and show the dice",
		Long: `Play each subject with a random generator. The same seed gives the same rolls
on every machine; with none, luck picks one and shows it.`,
		Examples: []string{
			"luck roll 4d6kh3 -n 6",
			"luck roll 'adv(d20) + 7 >= 16' -n 10 --seed 1",
			"luck roll poe:spark -n 1000 -o hits.csv",
		},
		Body: `{"subjects": ["4d6kh3"], "n": 6, "seed": 1}`,
	}, {
		Name: "explain", Arguments: "SUBJECT... [CHANGE]...",
		answerer: asks(explain), Result: new(report.Explanation), noFights: oneRoll,
		Short: "How did that number arise?",
		Long: `Show each stat from its base to its final value, source by source; the effects
that add nothing, and why; the unconfirmed rules in play; and the tree of
branches with their chances. All of it is recorded from the evaluation that
gives the answer.`,
		Examples: []string{
			"luck explain poe:crit crit_chance=40% --with lucky-crit",
			"luck explain eq:nuke damage=1000 --with fury-of-magic:12,glyph-of-courage,fierce-eye",
			"luck explain poe:attack min=100 max=200 crit_chance=40% hit_chance=90% -o tree.svg",
			"luck explain 'if chance(30%) then 2d6 else d6'",
		},
		Body: `{"subjects": ["d3:hit"], "params": {"damage": "100", "chc": "50%", "chd": "100%"}, "summary": true}`,
	}, {
		Name: "solve", Arguments: "A B [CHANGE]... --for NAME=LOW..HIGH",
		answerer: asks(solveEquation), varies: true, Result: new(report.Solutions),
		Short: "Where is the break-even?",
		Long: `Find the values of a parameter at which two subjects have the same mean or
chance, or at which one subject reaches the target given by --equals.

At a crossing the lead changes hands; at a jump it does so in one step; at a
touch the two meet and the lead stays. The answer says whether the list is
proved complete, or else how fine the search was.`,
		Examples: []string{
			"luck solve 'lucky(chance(c))' --equals 75% --for c=0..100%",
			"luck solve d3:hit damage=100 chc=50% chd=100% --vs 'chc=45% chd+=x' --for x=0..100%",
			"luck solve 'sum(n, chance(5%)) >= 1' --equals 90% --for n=1..100",
		},
		Body: `{"subjects": ["lucky(chance(c))"], "equals": "75%", "for": ["c=0..100%"]}`,
	}, {
		Name: "weights", Arguments: "SUBJECT... [CHANGE]...",
		answerer: asks(weights), Result: new(report.Weights),
		Short: "What is each stat worth?",
		Long: `Raise each stat or parameter by one step, and give the relative gain in the
mean. A cap that the step comes near is named.

With no --step, a game's skill uses the steps that its game suggests.`,
		Examples: []string{
			"luck weights d3:hit damage=100 chc=50% chd=400%",
			"luck weights d3:hit damage=100 chc=50% chd=400% --step chc=1% --step chd=10%",
			"luck weights '(d20 + hit >= 15) * (d8 + bonus)' hit=5 bonus=3 --step hit=1 --step bonus=1",
		},
		Body: `{"subjects": ["d3:hit"], "params": {"damage": "100", "chc": "50%", "chd": "100%"}, "step": ["chc=1%", "chd=10%"]}`,
	}, {
		Name: "kill", Arguments: "SUBJECT... [CHANGE]... --life N",
		answerer: asks(hitsToKill), Result: new(report.Kill), loadsLate: true, supplies: []string{lifeLeft, fullLife},
		noFights: askFight("for its time to kill, ask %s with the same life"),
		Short:    "How many hits, or how long?",
		Long: `Give the number of hits that it takes to bring a life to 0, the chance of being
done by each hit, and the mean damage wasted on the last one (overkill).
Several subjects stand side by side.

The roll may read life, which is what the target has left, and max_life. For a
target that starts hurt, set max_life=N above --life. With an enemy's hit as
the subject and your own life, the answer is how long you live.`,
		Examples: []string{
			"luck kill 2d6+3 1d12+3 --life 45",
			"luck kill poe:spark --vs +lucky-damage --life 100000 --rate 4",
			"luck kill 'if life <= max_life / 4 then 3d6 else 2d6' --life 80",
			"luck kill poe:taken min=100 max=300 --vs +loris-lantern --life 2000",
		},
		Body: `{"subjects": ["2d6+3"], "life": "45"}`,
	}, {
		Name: "drop", Arguments: "RATE... [CHANGE]...",
		answerer: asks(triesToDrop), Result: new(report.Drop), ofRates: true, loadsLate: true, supplies: []string{tryNumber}, noFights: oneRoll,
		Short: "How unlucky am I, and how many more tries?",
		Long: `Give the number of tries that a drop still needs, and how unlucky a dry streak
is. RATE is the chance of one try: 1/5000, 0.5%, 1 in 5000, or any subject that
is true or false.

For pity and bad-luck protection, RATE may read n, the number of the try since
the last success, from 1. --since says where you stand; --tries looks ahead
from there. With --got, those tries have been made, and brought so many drops.`,
		Examples: []string{
			"luck drop 1/5000 --since 12000",
			"luck drop 1/512 --tries 3000 --got 2",
			"luck drop 0.5% --copies 3 --tries 1000",
			"luck drop 'min(1, 0.6% + 6% * max(0, n - 73))' --since 40 --tries 38",
			"luck drop 1/400 'if n > 500 then 1/100 else 1/500'",
		},
		Body: `{"subjects": ["1/512"], "tries": "1000", "summary": true}`,
	}, {
		Name: "best", Arguments: "SUBJECT... [CHANGE]...",
		answerer: asks(rankChoices), Result: new(report.Best), loadsLate: true,
		Short: "Which effects, or which split of points?",
		Long: `Rank the ways to choose some effects, or to spend some points, by the subject's
mean. The subject may be a chance, such as that of a kill in three hits. The
highest comes first, or the lowest where the game says that less is better.
Slots, stacking and caps apply as they always do.

With no --from, the choice is among the game's effects that bear on the subject
and are not on already. --class keeps to those that your class can have.

The answer says whether it is proved best. Where trying every choice would take
more than about a minute of one core, a search tries the likely ones instead.`,
		Examples: []string{
			"luck best examples/magician.yaml --choose 2 --from fierce-eye,glyph-of-courage,glyph-of-destruction,spirit-of-vesagran",
			"luck best bg3:attack bonus=7 ac=16 dice=2 sides=6 --choose 2",
			"luck best d3:hit damage=100 --spend 100 --on chc=0.5% --on chd=5%",
			"luck best 'd3:sum(3, hit) >= 600' damage=100 --spend 100 --on chc=0.5% --on chd=5%",
			"luck best rs3:taken min=1 max=1000 --choose 2",
		},
		Body: `{"subjects": ["d3:hit"], "params": {"damage": "100", "chc": "50%", "chd": "100%"}, "spend": 20, "on": ["chc=1%", "chd=10%"]}`,
	}, {
		Name: "plan", Arguments: "SUBJECT... [CHANGE]... --fight SECONDS",
		answerer: asks(plan), Result: new(report.Plan), loadsLate: true,
		noFights: askFight("to time its buffs, ask %s for its best play"),
		Short:    "When should each buff be used: overlap or stagger?",
		Long: `Find the times at which to use timed buffs in a fight. The gain is the rate times
the seconds times the extra mean, and is shown beside that of using them all at
once and one after another. The answer says whether it is proved best.

A buff is NAME[:RANK][@SECONDS[/COOLDOWN]], where the game supplies any time that
is left out. A change such as chc+=10% may stand for the name. A cooldown runs
from activation; with none, a buff is used once. The fight's end cuts it short.

With no --use, the buffs are the game's effects that have a known duration.`,
		Examples: []string{
			"luck plan examples/magician.yaml --use glyph-of-destruction --use fierce-eye --fight 300",
			"luck plan examples/magician.yaml --use fierce-eye@60/180,glyph-of-the-cataclysm@30/120 --fight 10m",
			"luck plan d3:hit damage=100 --use chc+=30%@20/90 --use chd+=200%@10/60 --fight 240 --rate 2",
		},
		Body: `{"subjects": ["d3:hit"], "params": {"damage": "100", "chc": "50%", "chd": "100%"}, "use": ["chc+=30%@20", "chd+=200%@10"], "fight": "60"}`,
	}, {
		Name: "log", Arguments: "FILE...", Takes: Logs,
		answerer: asksLoader(evidence.Log), Result: new(report.Log),
		Short: "What happened in a combat log?",
		Long: `Count hits and crits in the logs of EverQuest or World of Warcraft, plain or
gzipped, or in a CSV with one row per hit (a column crit, and any of damage,
actor, kind, spell, buffs and time). The first lines tell the format. With no
file, or with -, read standard input. World of Warcraft's misses count too.

Each crit rate comes with its 95% interval (low, high) and with the multiplier:
the damage of crits over that of ordinary hits of the same spell.`,
		Examples: []string{
			"luck log eqlog_Aldwyn_server.txt --by spell,buffs",
			"luck log WoWCombatLog.txt --by spell --buff Combustion",
			"luck log raid.txt.gz --me Aldwyn --after '2025-03-04 20:00' --before 2025-03-05",
			"luck log eqlog_Aldwyn_server.txt --buff 'trance=You enter a trance.|The trance ends.'",
		},
		Body: `{"subjects": ["hits.csv"], "files": {"hits.csv": "damage,crit\n100,no\n200,yes\n100,no\n"}}`,
	}, {
		Name: "check", Arguments: "SUBJECT... [CHANGE]... (--saw K/N | --counts CSV | --log FILE | --rolls FILE)",
		answerer: asksLoader(evidence.Check), Result: new(report.Check), ofRates: true, unsimulated: needsChances, noFights: oneRoll,
		Short: "Does the model agree with play?",
		Long: `Test a chance against counts, or a roll against recorded results.

A counts file has the columns crits (or successes) and hits (or trials), and may
have label, effects (joined by +) and a column for any stat or parameter. A log
is split by the buffs of the subject's game. A rolls file is a list of results,
a sheet with a row for each roll, or a tally such as face,count. Rolls in order
are tested for streaks too.

With --gaps, each row is a try, as in a wish history (CSV, UIGF or SRGF), and the
subject is the number of tries up to a hit. The last streak counts as unfinished.

Low and high are the 95% interval of what was seen. p is the chance, if the model
is right, of a result this far off; under 0.05, the model is rejected.`,
		Examples: []string{
			"luck check 'chance(26%)' --saw 2822/10907",
			"luck check eq:crit --counts runs.csv -o runs.png",
			"luck check eq:crit --with fury-of-magic:12 --log eqlog_Aldwyn_server.txt --spell 'Ember Dart'",
			"luck check d20 --rolls rolls.txt",
			"luck check d20 --rolls campaign.csv --column 'Natural Value' --where Die=d20",
			"luck check pity.luck --rolls wishes.json --gaps rarity=5 --where banner=301",
		},
		Body: `{"subjects": ["chance(26%)"], "saw": ["2822/10907"]}`,
	}, {
		Name: "fit", Arguments: "SUBJECT [CHANGE]... (--saw K/N | --counts CSV | --log FILE) (--rule STAT | --for NAME=LOW..HIGH)",
		answerer: asksLoader(evidence.Fit), varies: true, Result: new(report.Fit), ofRates: true, unsimulated: needsChances, noFights: oneRoll,
		Short: "Which stacking rule, or which value, explains play?",
		Long: `With --rule, rank the ways in which effects on a stat could stack (add, highest,
multiply, inverse) by how likely each makes the counts. With --for, estimate an
unknown value and its 95% interval. Counts and logs are read as by "luck check".

Together, they rank the rules with each at its likeliest value. That is done
unasked for a stat in percent that is not given, or that a run with no effects
belies, if it changes which rules fit.`,
		Examples: []string{
			"luck fit eq:crit --counts runs.csv --rule crit_chance",
			"luck fit 'chance(54% + x)' --saw 2948/4431 --for x=0..40%",
		},
		Body: `{"subjects": ["chance(54% + x)"], "saw": ["2948/4431"], "for": ["x=0..40%"]}`,
	}, {
		Name: "samples", Arguments: "RATE (RATE | --within MARGIN)",
		answerer: asksLoader(evidence.Samples), Result: new(report.Samples), ofRates: true, unsimulated: needsChances, noFights: oneRoll, loadsLate: true,
		Short: "How many hits tell two rates apart?",
		Long: `Say how many hits rule out the first rate if the second is the true one, by a
two-sided test at 5%, or how many measure one rate to a given precision. A rate
is a number, or any subject that is true or false.`,
		Examples: []string{
			"luck samples 56% 57% --rate 1/3",
			"luck samples 56% 57% --two-runs --power 90%",
			"luck samples 26% --within 0.5%",
		},
		Body: `{"subjects": ["56%", "57%"]}`,
	}, {
		Name: "games", Arguments: "[GAME]...", Takes: Games,
		answerer: asks(games), Result: new(report.Games),
		Short: "Which games, skills, stats and effects are built in?",
		Long: `List the games or, for one game, its skills, stats, effects, actions, resources,
rules and sources. GAME is an id such as poe, or the file of a pack.

Ask about a skill as GAME:SKILL. Set stats with NAME=VALUE, and turn effects on
with --with.`,
		Examples: []string{
			"luck games",
			"luck games bg3",
			"luck games my-game.yaml --check",
		},
		Body: `{"subjects": ["d3"]}`,
	}}
}
