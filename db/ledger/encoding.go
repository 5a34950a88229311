package ledger

import (
	"encoding/binary"
	"errors"
	"math"

	"hone/model"
)

// Ledgers and arrivals are stored as their fields in order: a number as a varint, and an
// ID, a text or a list after its length. Each report pays for both, in time and in log,
// so they are not JSON.

var errDamaged = errors.New("a stored roll-up is damaged")

// Arrival is what one commit of evidence leaves to be done.
type Arrival struct {
	// Deltas is what to add to the counters.
	Deltas Counters
	// Reports is the new feedback, to be announced.
	Reports []Mention
	// Revisits is the versions to announce and check though Deltas may not name them.
	Revisits []Mention
}

// Mention names a report or a version, with its skill. Without an ID, it asks for
// the skill to be followed up and announces nothing.
type Mention struct{ SkillID, ID model.ID }

// Encode returns the form in which an arrival is stored.
func (a *Arrival) Encode() []byte {
	e := make(encoder, 0, 64*len(a.Deltas)+32*len(a.Reports)+8)
	e.int(int64(len(a.Deltas)))
	for c, amount := range a.Deltas {
		e.ids(c.SkillID, c.VersionID, c.PartID)
		e.text(string(c.Measure))
		e.text(c.Label)
		e.int(int64(c.Day), amount.N, amount.Sum, amount.Squares)
	}
	for _, mentions := range [][]Mention{a.Reports, a.Revisits} {
		e.int(int64(len(mentions)))
		for _, m := range mentions {
			e.ids(m.SkillID, m.ID)
		}
	}
	return e
}

// ReadArrival undoes Encode. It gives each delta to add, as most readers want few of them.
func ReadArrival(encoded []byte, add func(Counter, Amount)) (reports, revisits []Mention, _ error) {
	d := decoder{rest: string(encoded)}
	for range d.length() {
		subject := model.Subject{SkillID: d.id(), VersionID: d.id(), PartID: d.id()}
		add(Counter{Subject: subject, Measure: Measure(d.text()), Label: d.text(), Day: Day(d.int())}, Amount{d.int(), d.int(), d.int()})
	}
	reports, revisits = d.mentions(), d.mentions()
	return reports, revisits, d.end()
}

// EncodeEntries returns the form in which a ledger is stored.
func EncodeEntries(entries []Entry) []byte {
	e := make(encoder, 0, 80*len(entries))
	e.int(int64(len(entries)))
	for _, entry := range entries {
		e.text(string(entry.Measure))
		e.ids(entry.By, entry.Version, entry.ID)
		e.text(entry.Label)
		e.int(int64(entry.Day), int64(math.Float64bits(entry.Value)), int64(len(entry.Parts)))
		e.ids(entry.Parts...)
	}
	return e
}

// DecodeEntries undoes EncodeEntries.
func DecodeEntries(encoded []byte) (entries []Entry, _ error) {
	d := decoder{rest: string(encoded)}
	for range d.length() {
		entry := Entry{
			Measure: Measure(d.text()), By: d.id(), Version: d.id(), ID: d.id(), Label: d.text(),
			Day: Day(d.int()), Value: math.Float64frombits(uint64(d.int())),
		}
		for range d.length() {
			entry.Parts = append(entry.Parts, d.id())
		}
		entries = append(entries, entry)
	}
	return entries, d.end()
}

type encoder []byte

func (e *encoder) int(values ...int64) {
	for _, n := range values {
		*e = binary.AppendVarint(*e, n)
	}
}

func (e *encoder) text(s string) {
	e.int(int64(len(s)))
	*e = append(*e, s...)
}

// ids writes each as a text, which for the zero ID is empty.
func (e *encoder) ids(ids ...model.ID) {
	for _, id := range ids {
		if id.IsZero() {
			e.text("")
		} else {
			e.text(string(id[:]))
		}
	}
}

// decoder reads zeros once its input has run out, which end then reports.
type decoder struct {
	rest    string
	damaged bool
}

func (d *decoder) int() int64 {
	n, size := binary.Varint([]byte(d.rest[:min(len(d.rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		d.rest, d.damaged = "", true
		return 0
	}
	d.rest = d.rest[size:]
	return n
}

// length reads that of a text or a list, which cannot be more than the bytes that are left.
func (d *decoder) length() int {
	n := d.int()
	if n < 0 || n > int64(len(d.rest)) {
		d.rest, d.damaged = "", true
		return 0
	}
	return int(n)
}

func (d *decoder) text() (text string) {
	n := d.length()
	text, d.rest = d.rest[:n], d.rest[n:]
	return text
}

func (d *decoder) id() (id model.ID) {
	copy(id[:], d.text())
	return id
}

func (d *decoder) mentions() []Mention {
	mentions := make([]Mention, d.length())
	for i := range mentions {
		mentions[i] = Mention{d.id(), d.id()}
	}
	return mentions
}

func (d *decoder) end() error {
	if d.damaged || d.rest != "" {
		return errDamaged
	}
	return nil
}
