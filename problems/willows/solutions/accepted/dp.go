// Sorts by growth, then finds the most that each number of days can remove with one knapsack.
package main

import (
	"bufio"
	"fmt"
	"os"
	"sort"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, t, height, growth int
	fmt.Fscan(in, &n, &t)
	willows := make([]struct{ height, growth int }, n)
	for i := range willows {
		fmt.Fscan(in, &willows[i].height, &willows[i].growth)
		height += willows[i].height
		growth += willows[i].growth
	}
	sort.Slice(willows, func(a, b int) bool { return willows[a].growth < willows[b].growth })

	removed := make([]int, n+1)
	for i, w := range willows {
		for day := i + 1; day >= 1; day-- {
			if cut := removed[day-1] + w.height + day*w.growth; cut > removed[day] {
				removed[day] = cut
			}
		}
	}
	day := 1
	for height+day*growth-removed[day] >= t {
		day++
	}
	fmt.Println(day)
}
