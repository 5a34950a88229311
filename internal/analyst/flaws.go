package analyst

import (
	"cmp"
	"math"
	"slices"
)

const (
	// minStrength is what a group must reach, if it has half the sessions or more.
	// Otherwise that rises with the crowd, to the power of crowdStrength.
	minStrength   = 1.5
	crowdStrength = 0.4
	// minBond is what a complaint's tie, blame and detail must exceed for it to
	// join a group. It rises by crowdBond with the logarithm of the crowd.
	minBond   = 1.9
	crowdBond = 0.55
	// rounds is how often a group's members are chosen again.
	rounds = 3
	// maxSuspects bounds the work on a skill of very many sections.
	maxSuspects = 40
)

// A flaw is a section and the complaints that agree about it.
type flaw struct {
	section *section
	// complaints runs from the most closely tied to the least.
	complaints []*complaint
}

// flawsIn returns the flaws that recur in a packet, the strongest first. No
// section or complaint is in two.
func flawsIn(packet Packet) []flaw {
	if !slices.ContainsFunc(packet.Reports, Report.Complains) {
		return nil
	}
	current := newOutline(packet.Skill, packet.Text)
	complaints := complaintsIn(packet, current)
	sessions := sessionsOf(complaints)

	var groups []group
	strengths := map[*section]float64{}
	for _, g := range suspects(current, complaints) {
		for range rounds {
			g = g.regroup(complaints, sessions)
		}
		groups, strengths[g.section] = append(groups, g), g.strength()
	}
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(strengths[b.section], strengths[a.section]) })

	var flaws []flaw
	var taken []*complaint
	for _, g := range groups {
		if g = groupOf(g.section, without(g.members, taken)); !g.convinces(sessions) {
			continue
		}
		if cited := g.ranked(); recurs(cited) {
			flaws, taken = append(flaws, flaw{g.section, cited}), append(taken, cited...)
		}
	}
	return flaws
}

// suspects groups complaints by the section that they fit best, and returns the
// groups that fit most.
func suspects(o *outline, complaints []*complaint) (groups []group) {
	placed, fits := map[*section][]*complaint{}, map[*section]float64{}
	for _, c := range complaints {
		placed[c.nearest] = append(placed[c.nearest], c)
		fits[c.nearest] += c.bestFit
	}
	for _, s := range o.sections {
		if placed[s] != nil {
			groups = append(groups, groupOf(s, placed[s]))
		}
	}
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(fits[b.section], fits[a.section]) })
	return groups[:min(len(groups), maxSuspects)]
}

// regroup returns the group of the complaints that belong with g. Among few
// complaints, blame and detail are enough, so a symptom told in none of the
// skill's words can join. Among many, it takes words in common too.
func (g group) regroup(complaints []*complaint, sessions int) group {
	needed := minBond + crowdBond*math.Log(g.crowd(sessions))
	return groupOf(g.section, slices.DeleteFunc(slices.Clone(complaints), func(c *complaint) bool {
		return !c.saw(g.section) || g.tie(c)+c.blame+c.detail <= needed
	}))
}

// convinces reports whether g shows a flaw, leaving aside whether it recurs often enough.
func (g group) convinces(sessions int) bool {
	needed := minStrength * math.Pow(max(g.crowd(sessions)/2, 1), crowdStrength)
	return len(g.bySource) > 1 && (g.strength() >= needed || g.unanimous())
}

// crowd is how many sessions complain of anything for each one in g. The larger
// it is, the more is asked, since among many complaints a few match by chance.
func (g group) crowd(sessions int) float64 {
	return float64(sessions) / float64(max(len(g.bySource), MinSessions))
}
