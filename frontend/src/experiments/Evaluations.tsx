import type { EvaluationFragment } from "~/gql";
import { Card } from "~/ui/Card";
import { number, score } from "~/ui/format";
import { Table } from "~/ui/Table";

export function Evaluations({ evaluations = [] }: { evaluations?: EvaluationFragment[] }) {
  if (evaluations.length === 0) return null;
  return (
    <Card title="Offline evaluations" note="Fixed tasks, not field evidence">
      <Table
        rows={evaluations}
        rowKey={(row) => row.id}
        columns={{
          Name: (row) => row.name,
          Model: (row) => row.model ?? "–",
          Tasks: (row) => number(row.tasks.length),
          Baseline: (row) => score(row.baselineScore),
          Score: (row) => score(row.meanScore),
        }}
      />
    </Card>
  );
}
