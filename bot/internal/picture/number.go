package picture

import (
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// exact writes n in full, with a true minus sign and, past 9999, commas.
func exact(n int64) string {
	if -10_000 < n && n < 10_000 {
		return withMinus(strconv.FormatInt(n, 10))
	}
	return withMinus(humanize.Comma(n))
}

// roundingKey explains the numbers that rough writes.
const roundingKey = "Rounded: k thousand, M million, B billion, T trillion, Q 1000 T"

// rough writes n in at most three digits, as in 999, 1.2k and −35M.
func rough(n int64) string {
	if -1000 < n && n < 1000 {
		return exact(n)
	}
	value, units := float64(n)/1000, "kMBTQ"
	for math.Abs(value) >= 999.5 && len(units) > 1 {
		value, units = value/1000, units[1:]
	}
	decimals := 0
	if math.Abs(value) < 9.95 {
		decimals = 1
	}
	return withMinus(strconv.FormatFloat(value, 'f', decimals, 64)) + units[:1]
}

func withMinus(number string) string { return strings.Replace(number, "-", "−", 1) }

// count writes a number of things, as in "1 coin" and "6 coins".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return exact(int64(n)) + " " + noun
}
