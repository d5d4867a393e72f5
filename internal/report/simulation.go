package report

// Simulated is the tier of an answer that comes of random runs.
const Simulated = "simulated"

// Confidence is that of the interval of every sampled figure.
const Confidence = 0.95

// Simulation says which random runs a report's figures were estimated from.
type Simulation struct {
	Runs    int64
	Seed    uint64
	Caption string // says so in words, for a picture
}
