package analyst

import (
	"cmp"
	"math"
	"slices"

	"hone/model"
)

const (
	// minStrength is what a group must reach, if it has half the sessions or more.
	minStrength = 1.8
	// minTie is what a complaint that blames nothing needs to join a group. It
	// rises by crowdTie with the logarithm of the crowd.
	minTie   = 0.5
	crowdTie = 0.3
	// chanceFit is one rare word. A note that fits no section better may do so by chance.
	chanceFit = 1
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
		cited := slices.Concat(g.ranked(), g.symptoms(without(complaints, slices.Concat(g.members, taken)), sessions))
		if recurs(cited) {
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

// regroup returns the group of the complaints that are tied closely enough to g.
// Less is asked of one that blames the advice.
func (g group) regroup(complaints []*complaint, sessions int) group {
	chance := crowdTie * math.Log(g.crowd(sessions))
	return groupOf(g.section, slices.DeleteFunc(slices.Clone(complaints), func(c *complaint) bool {
		return !c.saw(g.section) || g.tie(c) <= max(minTie*(1-c.blame)+chance, 0)
	}))
}

// convinces reports whether g shows a flaw, leaving aside whether it recurs often enough.
func (g group) convinces(sessions int) bool {
	needed := minStrength * math.Pow(max(g.crowd(sessions)/2, 1), 0.25)
	return len(g.bySource) > 1 && (g.strength() >= needed || g.unanimous())
}

// symptoms returns those of others that report harm and fit no section. Harm is
// rare, and is often told in none of the skill's words, so it is put down to g
// if g has a third of the sessions.
func (g group) symptoms(others []*complaint, sessions int) []*complaint {
	if sessions > 3*len(g.bySource) {
		return nil
	}
	return slices.DeleteFunc(others, func(c *complaint) bool {
		return c.Outcome != model.OutcomeHarmful || c.blame <= 0 || c.bestFit >= chanceFit || !c.saw(g.section)
	})
}

// crowd is how many sessions complain of anything for each one in g. The larger
// it is, the more is asked, since among many complaints a few match by chance.
func (g group) crowd(sessions int) float64 {
	return float64(sessions) / float64(max(len(g.bySource), MinSessions))
}
