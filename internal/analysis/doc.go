// Package analysis holds the questions that take many evaluations: sweeps,
// break-evens and searches. It works on functions from a choice to a figure, and
// knows nothing of where they come from or of how results are shown.
package analysis
