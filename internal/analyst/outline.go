package analyst

import (
	"math"
	"slices"
	"strings"

	"hone/internal/findings"
	"hone/internal/manifest"
)

// How many content words a note and a section may have before their length is held against them.
const (
	usualNote    = 10
	usualSection = 20
)

// An outline places notes on the sections of one version of a skill.
type outline struct {
	sections []*section
	// holders lists the indexes of the sections that have each term.
	holders map[string][]int
	// name says which skill a note is about, not which part.
	name map[string]bool
}

type section struct {
	manifest.Section
	body           string
	terms, heading map[string]bool
	brevity        float64
}

func newOutline(skill, text string) *outline {
	o := &outline{holders: map[string][]int{}, name: termSet(findings.TermsOf(skill))}
	for i, s := range manifest.Sections(text) {
		words := findings.TermsOf(s.Text)
		o.sections = append(o.sections, &section{
			Section: s, body: bodyOf(s), terms: termSet(words), heading: termSet(findings.TermsOf(s.Heading)),
			brevity: brevity(words, usualSection),
		})
		for term := range o.sections[i].terms {
			o.holders[term] = append(o.holders[term], i)
		}
	}
	return o
}

func termSet(words findings.Terms) map[string]bool {
	set := make(map[string]bool, len(words))
	for _, t := range weigh(words) {
		set[t.text] = true
	}
	return set
}

// bodyOf is the same for sections that differ only in spacing.
func bodyOf(s manifest.Section) string { return strings.Join(strings.Fields(s.Text), " ") }

func bodiesIn(text string) map[string]bool {
	bodies := map[string]bool{}
	for _, s := range manifest.Sections(text) {
		bodies[bodyOf(s)] = true
	}
	return bodies
}

// A reading is a note as it bears on one version of a skill.
type reading struct {
	// terms are worth less the more sections have them.
	terms   []term
	brevity float64
	// nearest is the section that the note fits best, or nil if it fits none.
	nearest *section
	bestFit float64
}

func (o *outline) read(words findings.Terms) reading {
	r := reading{brevity: brevity(words, usualNote)}
	r.terms = slices.DeleteFunc(weigh(words), func(t term) bool { return o.name[t.text] })
	shared := make([]float64, len(o.sections))
	for i := range r.terms {
		t := &r.terms[i]
		t.worth /= math.Sqrt(float64(max(len(o.holders[t.text]), 1)))
		for _, holder := range o.holders[t.text] {
			shared[holder] += t.worth
		}
	}
	for i, s := range o.sections {
		if fit := shared[i] * r.brevity * s.brevity; fit > r.bestFit {
			r.nearest, r.bestFit = s, fit
		}
	}
	return r
}

// fit is the worth of the terms that the note shares with s.
func (r reading) fit(s *section) float64 {
	var shared float64
	for _, t := range r.terms {
		if s.terms[t.text] {
			shared += t.worth
		}
	}
	return shared * r.brevity * s.brevity
}
