package db

import (
	"context"

	"github.com/uptrace/bun"

	"hone/model"
)

// SkillGraph returns at most limit skills with their links, in two statements.
func (r Reader) SkillGraph(ctx context.Context, limit int, linkedOnly bool) (*model.SkillGraph, error) {
	var links []struct {
		Kind       model.SkillGraphEdgeKind
		SkillID    model.ID
		TargetID   model.ID
		TargetName string
		Weight     int
	}
	err := r.conn.NewRaw(`
		SELECT kind || '_FROM' AS kind, skill_id, source_skill_id AS target_id, '' AS target_name,
			sum(CASE kind WHEN 'FORKED' THEN 1 ELSE jsonb_array_length(points) END)::int AS weight
		FROM derivations WHERE project_id = ?0 GROUP BY 1, 2, 3
		UNION ALL
		SELECT 'IMPROVED_BY', p.skill_id, a.id, a.name, sum(c.applied)::int
		FROM (
			SELECT proposal_id, count(*) AS applied FROM changes
			WHERE project_id = ?0 AND applied_in_id IS NOT NULL GROUP BY 1
		) c JOIN proposals p ON p.id = c.proposal_id JOIN accounts a ON a.id = p.author_id
		WHERE p.skill_kind = 'CATALOG' GROUP BY 2, 3
		ORDER BY 1, 2, 3`, r.project).Scan(ctx, &links)
	if err != nil {
		return nil, err
	}
	var related, improved []model.ID
	for _, link := range links {
		if link.Kind == model.SkillGraphEdgeKindImprovedBy {
			improved = append(improved, link.SkillID)
		} else {
			related = append(related, link.SkillID, link.TargetID)
		}
	}

	var skills []struct {
		model.SkillGraphNode
		Total int
	}
	err = r.conn.NewRaw(`
		SELECT id, project_id, 'SKILL' AS kind, name, installs, count(*) OVER () AS total FROM (
			SELECT id, project_id, name, archived_at, (id = ANY (ARRAY[?1]::uuid[])) IS TRUE AS related, coalesce(installs, 0) AS installs
			FROM skills LEFT JOIN (
				SELECT skill_id AS id, count(*) AS installs FROM skill_references WHERE project_id = ?0 GROUP BY 1
			) held USING (id)
			WHERE project_id = ?0 AND kind = 'CATALOG'
		) s
		WHERE related OR archived_at IS NULL AND (NOT ?3 OR id = ANY (ARRAY[?2]::uuid[]))
		ORDER BY related DESC, installs DESC, name LIMIT ?4`,
		r.project, bun.List(related), bun.List(improved), linkedOnly, limit).Scan(ctx, &skills)
	if err != nil {
		return nil, err
	}

	graph, shown := &model.SkillGraph{}, make(map[model.ID]bool, len(skills))
	for i, skill := range skills {
		graph.Nodes, graph.TotalCount, shown[skill.ID] = append(graph.Nodes, &skills[i].SkillGraphNode), skill.Total, true
	}
	for _, link := range links {
		if shown[link.SkillID] && !shown[link.TargetID] && link.Kind == model.SkillGraphEdgeKindImprovedBy {
			account := &model.SkillGraphNode{ID: link.TargetID, ProjectID: r.project, Kind: model.SkillGraphNodeKindAccount, Name: link.TargetName}
			graph.Nodes, shown[account.ID] = append(graph.Nodes, account), true
		}
		if shown[link.SkillID] && shown[link.TargetID] {
			graph.Edges = append(graph.Edges, &model.SkillGraphEdge{Kind: link.Kind, From: link.SkillID, To: link.TargetID, Weight: link.Weight})
		}
	}
	return graph, nil
}
