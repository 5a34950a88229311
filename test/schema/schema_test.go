// Package schema_test fails on a change to the GraphQL schema that would break a client.
package schema_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
)

// baselinePath holds what clients have been promised. `make generate` adds to it, and
// never takes away. To break the promise on purpose, empty the file first.
const baselinePath = "testdata/baseline.graphql"

var update = flag.Bool("update", false, "take the schema as the new baseline, unless it breaks the old one")

// current returns the schema in a fixed order, without descriptions.
func current(t *testing.T) string {
	t.Helper()
	files, err := filepath.Glob("../../graph/*.graphqls")
	require.NoError(t, err)
	var sources []*ast.Source
	for _, file := range files {
		sources = append(sources, &ast.Source{Name: file, Input: read(t, file)})
	}
	schema, err := gqlparser.LoadSchema(sources...)
	require.NoError(t, err)
	var text strings.Builder
	formatter.NewFormatter(&text, formatter.WithIndent("  "), formatter.WithoutDescription()).FormatSchema(schema)
	return text.String()
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// breaking asks graphql-js, the reference implementation.
func breaking(t *testing.T, before, after string) (string, error) {
	t.Helper()
	cmd := exec.Command("node", "--import", "tsx", "schema-changes.ts")
	cmd.Dir = "../clients"
	for _, schema := range []string{before, after} {
		file := filepath.Join(t.TempDir(), "schema.graphql")
		require.NoError(t, os.WriteFile(file, []byte(schema), 0o600))
		cmd.Args = append(cmd.Args, file)
	}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestNoBreakingChange(t *testing.T) {
	baseline, schema := read(t, baselinePath), current(t)
	if baseline != "" || !*update {
		changes, err := breaking(t, baseline, schema)
		require.NoError(t, err, "the schema breaks clients of %s:\n%s", baselinePath, changes)
	}
	if *update {
		require.NoError(t, os.WriteFile(baselinePath, []byte(schema), 0o644))
	}
}

func TestOnlyBreakingChangesAreSeen(t *testing.T) {
	schema := current(t)
	for _, edit := range [][2]string{
		{"  eventCursor: Cursor!", "  renamed: Cursor!"},
		{"  viewer: Viewer!", "  viewer: Viewer"},
		{"  PARTIALLY_HELPED\n", ""},
		{"input RedactInput {", "input RedactInput { needed: Int! optional: Int"},
	} {
		require.Contains(t, schema, edit[0])
		schema = strings.Replace(schema, edit[0], edit[1], 1)
	}
	changes, err := breaking(t, read(t, baselinePath), schema)
	require.Error(t, err)
	require.ElementsMatch(t, []string{
		"FIELD_REMOVED: Query.eventCursor was removed.",
		"FIELD_CHANGED_KIND: Query.viewer changed type from Viewer! to Viewer.",
		"VALUE_REMOVED_FROM_ENUM: PARTIALLY_HELPED was removed from enum type Outcome.",
		"REQUIRED_INPUT_FIELD_ADDED: A required field needed on input type RedactInput was added.",
	}, strings.Split(strings.TrimSpace(changes), "\n"))
}
