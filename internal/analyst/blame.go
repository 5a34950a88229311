package analyst

import (
	"slices"
	"strings"
	"unicode"

	"hone/model"
)

// blameOf says how far a report holds the skill's advice to be at fault, from -1
// to 1. Misleading and harmful say so outright. Other outcomes are also given
// for outages, wishes and tasks that the skill was not meant for.
func blameOf(r Report) (blame float64) {
	text := spaced(r.note().Opening())
	switch {
	case r.Outcome == model.OutcomeMisleading || r.Outcome == model.OutcomeHarmful:
		blame = 1
	case followedAdvice.in(text) || workaround.in(text):
		blame = 0.5
	}
	if outage.in(text) || otherTask.in(text) || wish.in(text) {
		blame--
	}
	return blame
}

var (
	followedAdvice = phrasesOf(`says, said, told, followed, following, per the, as instructed, as described, as written, as shown,
		按照, 按技能, どおり, 通り`)
	workaround = phrasesOf(`had to, instead, rather than, switched, until, 改成, 改用, 代わりに`)

	outage = phrasesOf(`outage, downtime, is down, was down, were down, went down, been down, offline, unreachable, unavailable,
		maintenance, incident, status page, 502, 503, 504, 502s, 503s, 504s,
		skill's fault, my fault, my mistake, nothing to do with, unrelated, not a skill, not the skill,
		故障, 宕机, 维护, 中断, 无关, 障害, メンテナンス, 無関係`)
	otherTask = phrasesOf(`irrelevant, not relevant, wasn't relevant, isn't relevant, not applicable, not apply, doesn't apply, didn't apply,
		out of scope, wrong skill, loaded, task was, request was, question was, user wanted, user only, user just,
		不适用, 不相关, 用不上, 用户要, 対象外`)
	wish = phrasesOf(`wish, wanted, nice to, please add, would be nice, would be good, would be useful, would be handy, would be helpful,
		would be better, would help, would like, would love, would prefer, I'd like, I'd love, I'd prefer,
		could say, could mention, could include, could add, could cover,
		希望, 建议, 想要, ほしい, 欲しい, あると, たかった`)
)

// phrases are in the form that spaced gives.
type phrases []string

func phrasesOf(list string) (p phrases) {
	for phrase := range strings.SplitSeq(list, ",") {
		p = append(p, spaced(phrase))
	}
	return p
}

func (p phrases) in(text string) bool {
	return slices.ContainsFunc(p, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// spaced returns text in lower case and without punctuation, with one space on
// each side of every English word and every other letter.
func spaced(text string) string {
	var out strings.Builder
	for _, r := range strings.ToLower(text) {
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			out.WriteByte(' ')
		case r > unicode.MaxASCII:
			out.WriteString(" " + string(r) + " ")
		default:
			out.WriteRune(r)
		}
	}
	return " " + strings.Join(strings.Fields(out.String()), " ") + " "
}
