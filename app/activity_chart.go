package app

import (
	"fmt"

	"sayso/app/kit"
	"sayso/internal/history"
)

const barHeight = 36

// series is one colour of the chart.
type series struct {
	label string
	tone  kit.Tone
	of    func(history.Day) int
}

// chartSeries runs from the top of a bar to its foot.
var chartSeries = []series{
	{"rejected", kit.Bad, func(d history.Day) int { return d.Rejected }},
	{"asked", kit.Accent, func(d history.Day) int { return d.Asked }},
	{"auto-approved", kit.Good, func(d history.Day) int { return d.Approved }},
}

// chart is a stacked bar for each day, beside the totals. It is nothing if they are all zero.
func chart(days []history.Day) kit.Part {
	most := 0
	for _, day := range days {
		most = max(most, day.Approved+day.Asked+day.Rejected)
	}
	if most == 0 {
		return nil
	}
	legend := kit.Column(0)
	for _, s := range chartSeries {
		total := 0
		for _, day := range days {
			total += s.of(day)
		}
		swatch := kit.Row(0).Width(10).Height(10).Round(3).Fill(s.tone)
		number := kit.Body(fmt.Sprint(total)).Bold().Sized(13)
		legend.Add(kit.Row(6, swatch, number, kit.Note(s.label).Lines(1)))
	}
	bars := kit.Row(2)
	for _, day := range days {
		label := day.Date.Format("2")
		if day.Date.Day() == 1 {
			label = day.Date.Format("Jan")
		}
		date := kit.Note(label).Sized(11).Lines(1).Centre()
		bars.Add(kit.Grow(kit.Column(3, bar(day, most), date)))
	}
	return kit.Card(kit.Row(12, legend.Width(160), kit.Grow(bars)).Pad(14, 7))
}

func bar(day history.Day, most int) kit.Part {
	// Every count but zero gets a sliver, so one rejection shows among a thousand approvals.
	const sliver = 2
	stack := kit.Column(0, kit.Spacer()).Pad(5, 0).Height(barHeight)
	for _, s := range chartSeries {
		if n := s.of(day); n > 0 {
			height := sliver + n*(barHeight-1-sliver*len(chartSeries))/most
			stack.Add(kit.Column(0).Height(float32(height)).Fill(s.tone))
		}
	}
	return stack.Add(kit.Rule())
}
