package engine

import "slices"

// Fusion: where neighbours satisfy x <= m >= y, replacing them by the one coin
// x - m + y leaves the margin of perfect play unchanged. Fusing until no such
// peak is left gives a valley, a row that falls and then rises, on which the
// larger end is always best. The method is credited to Tomasz Idziaszek.

// blockSize is how many coins are thinned at once: few enough to stay in the
// processor's first cache.
const blockSize = 2048

// A valley is a fully fused row.
type valley []int64

// push adds a coin on the right and fuses the peaks that this makes.
func (v valley) push(c int64) valley {
	for n := len(v); n >= 2 && v[n-2] <= v[n-1] && v[n-1] >= c; n -= 2 {
		c += v[n-2] - v[n-1]
		v = v[:n-2]
	}
	return append(v, c)
}

// pushAll is push for many coins. On irregular rows push spends its time on
// mispredicted branches, so thin first removes most peaks without any.
func (v valley) pushAll(coins []int64) valley {
	const worthThinning = 16
	if len(coins) >= worthThinning {
		var scratch [blockSize]int64
		for block := range slices.Chunk(coins, blockSize) {
			for len(block) >= worthThinning {
				before := len(block)
				block = thin(&scratch, block)
				if len(block) > before*3/4 {
					break // stopping once passes gain little keeps the work linear
				}
			}
			for _, c := range block {
				v = v.push(c)
			}
		}
		return v
	}
	for _, c := range coins {
		v = v.push(c)
	}
	return v
}

// thin fuses every peak of block in one pass and returns the result in out,
// which block may be a prefix of. Fusing only lowers a peak's neighbours, so
// peaks that share a neighbour can be fused together: a run of them becomes
// its alternating sum. Conditions are held as masks, all ones for true.
func thin(out *[blockSize]int64, block []int64) []int64 {
	var n, carry, wasPeak int64
	coin, next := block[0], block[1]
	fell := (next - coin) >> 63
	for _, after := range block[2:] {
		falls := (after - next) >> 63
		isPeak := falls &^ fell // is next a peak?
		joined := wasPeak | isPeak
		coin -= carry
		out[n&(blockSize-1)] = coin
		carry = coin & joined
		n += 1 + joined
		coin, next, fell, wasPeak = next, after, falls, isPeak
	}
	coin -= carry
	out[n] = coin
	n += 1 + wasPeak
	out[n] = next - coin&wasPeak
	return out[:n+1]
}

// margin returns the mover's lead when both players take the larger end.
func (v valley) margin() int64 {
	var margin int64
	for sign := int64(1); len(v) > 0; sign = -sign {
		if last := len(v) - 1; v[0] >= v[last] {
			margin, v = margin+sign*v[0], v[1:]
		} else {
			margin, v = margin+sign*v[last], v[:last]
		}
	}
	return margin
}

// bestLine returns a complete line of perfect play. Taking a fused coin stands
// for taking, from the same end, as many real coins as went into it.
func bestLine(coins []int64) Line {
	var v valley
	var bounds []int // fused coin k holds coins[bounds[k]:bounds[k+1]]
	for i, c := range coins {
		v = v.push(c)
		bounds = append(bounds, i)[:len(v)]
	}
	bounds = append(bounds, len(coins))

	line := make(Line, 0, len(coins))
	for lo, hi := 0, len(v)-1; lo <= hi; {
		end, k := Left, lo
		if v[lo] >= v[hi] {
			lo++
		} else {
			end, k = Right, hi
			hi--
		}
		for range bounds[k+1] - bounds[k] {
			line = append(line, end)
		}
	}
	return line
}
