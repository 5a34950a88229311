package db

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"hone/db/ledger"
	"hone/model"
)

// addToCounters must be given only counters that the transaction has to itself: those of
// evidence under the project's arrivalLock, and the others under their skill's lock.
func (tx *Tx) addToCounters(ctx context.Context, deltas ledger.Counters) error {
	if len(deltas) == 0 {
		return nil
	}
	type row = ledger.Counter
	// Neighbours in the index are in the processor's cache.
	rows := slices.SortedFunc(maps.Keys(deltas), func(a, b row) int { return a.SkillID.Compare(b.SkillID) })
	amounts := column(rows, func(r row) ledger.Amount { return deltas[r] })
	_, err := tx.raw.ExecContext(ctx, `
		INSERT INTO counters AS c (project_id, skill_id, version_id, part_id, day, measure, label, n, sum, squares)
		SELECT $1, unnest($2::uuid[]), unnest($3::uuid[]), unnest($4::uuid[]), unnest($5::int[]), unnest($6::text[]), unnest($7::text[]),
			unnest($8::bigint[]), unnest($9::bigint[]), unnest($10::bigint[])
		ON CONFLICT (skill_id, day, version_id, part_id, measure, label) DO UPDATE
		SET n = c.n + excluded.n, sum = c.sum + excluded.sum, squares = c.squares + excluded.squares`,
		pgx.QueryExecModeCacheStatement, tx.project,
		column(rows, func(r row) [16]byte { return r.SkillID }),
		column(rows, func(r row) [16]byte { return r.VersionID }),
		column(rows, func(r row) [16]byte { return r.PartID }),
		column(rows, func(r row) int32 { return int32(r.Day) }),
		column(rows, func(r row) string { return string(r.Measure) }),
		column(rows, func(r row) string { return r.Label }),
		column(amounts, func(a ledger.Amount) int64 { return a.N }),
		column(amounts, func(a ledger.Amount) int64 { return a.Sum }),
		column(amounts, func(a ledger.Amount) int64 { return a.Squares }))
	return err
}

// addCounts adds one to a measure for each mention of a skill, which must be locked.
func (tx *Tx) addCounts(ctx context.Context, measure ledger.Measure, skills []model.ID) error {
	counts := ledger.Counters{}
	for _, skill := range skills {
		counts.Add(ledger.Counter{Subject: model.Subject{SkillID: skill}, Measure: measure}, ledger.Amount{N: 1})
	}
	return tx.addToCounters(ctx, counts)
}

// readCounters returns counters for each subject, under the subject's own version. They
// include all the evidence that is committed, followed up or not.
//
// query picks them from `span`, which is the counters of `subject`'s skill from the first
// day to the last, and picks must tell the same of a counter that is not yet stored.
func (r Reader) readCounters(
	ctx context.Context, subjects []model.Subject, first, last ledger.Day, query string, picks func(subject, of model.Subject) bool,
) (map[model.Subject]ledger.Counters, error) {
	found, bySkill := make(map[model.Subject]ledger.Counters, len(subjects)), map[model.ID][]model.Subject{}
	for _, subject := range subjects {
		if found[subject] == nil {
			found[subject], bySkill[subject.SkillID] = ledger.Counters{}, append(bySkill[subject.SkillID], subject)
		}
	}
	subjects = slices.Collect(maps.Keys(found))
	add := func(subject model.Subject, c ledger.Counter, amount ledger.Amount) {
		c.SkillID, c.VersionID = subject.SkillID, subject.VersionID
		found[subject].Add(c, amount)
	}

	addPicked := func(c ledger.Counter, amount ledger.Amount) {
		for _, subject := range bySkill[c.SkillID] {
			if c.Day >= first && c.Day <= last && picks(subject, c.Subject) {
				add(subject, c, amount)
			}
		}
	}
	var awaited []model.ID
	if !r.settled {
		awaited = slices.Collect(maps.Keys(bySkill))
	}

	// One statement sees the counters and the arrivals that they lack, so nothing counts twice.
	rows, err := r.raw.QueryContext(ctx, `
		SELECT subject.i, c.*, NULL::bytea FROM unnest($2::uuid[], $3::uuid[], $4::uuid[]) WITH ORDINALITY subject(skill_id, version_id, part_id, i),
		LATERAL (
			WITH span AS (SELECT * FROM counters WHERE project_id = $1 AND skill_id = subject.skill_id AND `+onDays(first, last)+`)
			`+query+` OFFSET 0
		) c
		UNION ALL SELECT 0, NULL, 0, '', '', 0, 0, 0, body FROM arrivals
		WHERE project_id = $1 AND id > $6 AND $5::uuid[] <> '{}' AND skill_ids && $5`,
		pgx.QueryExecModeCacheDescribe, r.project,
		ids(subjects, func(s model.Subject) model.ID { return s.SkillID }),
		ids(subjects, func(s model.Subject) model.ID { return s.VersionID }),
		column(subjects, func(s model.Subject) [16]byte { return s.PartID }), idArray(awaited), r.db.horizon.Load())
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var i int
		var c ledger.Counter
		var amount ledger.Amount
		var arrival sql.RawBytes
		if err := rows.Scan(&i, &c.PartID, &c.Day, &c.Measure, &c.Label, &amount.N, &amount.Sum, &amount.Squares, &arrival); err != nil {
			return nil, err
		}
		if arrival == nil {
			add(subjects[i-1], c, amount)
		} else if _, _, err := ledger.ReadArrival(arrival, addPicked); err != nil {
			return nil, err
		}
	}
	return found, rows.Err()
}

// onDays spells one day as an equality, so that the index's later columns narrow the search too.
func onDays(first, last ledger.Day) string {
	if first == last {
		return fmt.Sprintf("day = %d", first)
	}
	return fmt.Sprintf("day BETWEEN %d AND %d", first, last)
}
