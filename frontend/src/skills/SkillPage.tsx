import { useLive } from "~/api/useLive";
import { useSignedIn } from "~/api/viewer";
import { FeedbackTab } from "~/evidence/FeedbackTab";
import { ExperimentsTab } from "~/experiments/ExperimentsTab";
import { SkillDocument, type SkillFragment } from "~/gql";
import { DistributionTab } from "~/references/DistributionTab";
import { Badge } from "~/ui/Badge";
import { Loaded } from "~/ui/Loaded";
import { NotFound, Page } from "~/ui/Page";
import { skillPath } from "~/ui/paths";
import { SignedIn } from "~/ui/SignedIn";
import { Tabs } from "~/ui/Tabs";
import { VersionsTab } from "~/versions/VersionsTab";
import { EditPage } from "./EditPage";
import { OverviewTab } from "./OverviewTab";
import { ProposalsTab } from "./ProposalsTab";
import { SkillActions } from "./SkillActions";

export function SkillPage({ name, tab }: { name: string; tab?: string }) {
  const query = useLive(
    SkillDocument,
    { name },
    {
      topics: ["VERSION", "SKILL", "PROPOSAL", "REGRESSION", "EXPERIMENT", "REFERENCE", "SCORECARD"],
      skill: name,
    },
  );
  return (
    <Loaded query={query}>
      {({ skill }) => {
        if (!skill) return <NotFound what="skill" />;
        return tab === "edit" ? (
          <SignedIn>
            <EditPage skill={skill} />
          </SignedIn>
        ) : (
          <SkillTabs skill={skill} tab={tab} />
        );
      }}
    </Loaded>
  );
}

const publicTabs = ["overview", "versions", "proposals"];

function SkillTabs({ skill, tab }: { skill: SkillFragment; tab?: string }) {
  const signedIn = useSignedIn();
  return (
    <Page
      title={skill.name}
      trail={[["Skills", "/skills"]]}
      note={
        <>
          <Badge>{skill.current.semver}</Badge>
          {skill.archivedAt && <Badge tone="warn">Archived</Badge>}
        </>
      }
      actions={signedIn && <SkillActions skill={skill} />}
    >
      <Tabs
        base={skillPath(skill)}
        current={tab}
        tabs={[
          { slug: "overview", label: "Overview", view: <OverviewTab skill={skill} /> },
          { slug: "feedback", label: "Agent feedback", view: <FeedbackTab skill={skill} /> },
          { slug: "versions", label: "Version history", view: <VersionsTab skill={skill} /> },
          { slug: "proposals", label: "Proposals", count: skill.open.totalCount, view: <ProposalsTab skill={skill} /> },
          {
            slug: "experiments",
            label: "Experiments",
            count: skill.experiment ? 1 : 0,
            view: <ExperimentsTab skill={skill} />,
          },
          { slug: "distribution", label: "Distribution", view: <DistributionTab skill={skill} /> },
        ].filter(({ slug }) => signedIn || publicTabs.includes(slug))}
      />
    </Page>
  );
}
