package ledger_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"hone/db/ledger"
	"hone/model"
)

func TestWhatIsEncodedDecodesWholeOrNotAtAll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		book := ledger.NewBook(0)
		book.Record(joined(drawRows(t)))
		for _, entries := range book.Changed() {
			encoded := ledger.EncodeEntries(entries)
			decoded, err := ledger.DecodeEntries(encoded)
			require.NoError(t, err)
			require.Equal(t, entries, decoded)
			_, err = ledger.DecodeEntries(encoded[:rapid.IntRange(0, len(encoded)-1).Draw(t, "cut")])
			require.Error(t, err)
		}

		sent := ledger.Arrival{
			Deltas:   book.Close(),
			Reports:  []ledger.Mention{{SkillID: skill, ID: model.NewID()}},
			Revisits: []ledger.Mention{{SkillID: skill, ID: versions[0]}, {SkillID: skill}},
		}
		got := ledger.Arrival{Deltas: ledger.Counters{}}
		var err error
		got.Reports, got.Revisits, err = ledger.ReadArrival(sent.Encode(), got.Deltas.Add)
		require.NoError(t, err)
		require.Equal(t, sent, got)
		_, _, err = ledger.ReadArrival(append(sent.Encode(), 0), got.Deltas.Add)
		require.Error(t, err)
	})
}

func FuzzDecodeEntries(f *testing.F) {
	f.Add(ledger.EncodeEntries([]ledger.Entry{{Measure: ledger.Use, By: accounts[0], Day: 20_000, Parts: points}}))
	f.Add([]byte{0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f})
	f.Fuzz(func(t *testing.T, stored []byte) {
		entries, err := ledger.DecodeEntries(stored)
		require.LessOrEqual(t, len(entries), len(stored))
		if err == nil {
			again, err := ledger.DecodeEntries(ledger.EncodeEntries(entries))
			require.NoError(t, err)
			require.Equal(t, ledger.EncodeEntries(entries), ledger.EncodeEntries(again))
		}
	})
}
