package pipeline

// Headings are further names, in other languages, for the headings that rules look for.
type Headings struct {
	Summary []string `yaml:"summary" doc:"Further names for the Summary heading."`
	Purpose []string `yaml:"purpose" doc:"Further names for the Purpose heading."`
	Sources []string `yaml:"sources" doc:"Further names for the Sources heading."`

	Incoming       []string `yaml:"incoming" doc:"Further names for the heading of incoming references."`
	InclusionGraph []string `yaml:"inclusion_graph" doc:"Further names for a copybook's Inclusion graph heading."`
}

// The templates' headings for incoming references.
const (
	IncomingHeading         = "Called / used by (incoming)"
	CopybookIncomingHeading = "Incoming xref"
)

// SummaryNames returns every name of the Summary heading.
func (h Headings) SummaryNames() []string { return append([]string{"Summary", "TL;DR"}, h.Summary...) }

// PurposeNames returns every name of the Purpose heading.
func (h Headings) PurposeNames() []string { return append([]string{"Purpose"}, h.Purpose...) }

// SourcesNames returns every name of the Sources heading.
func (h Headings) SourcesNames() []string { return append([]string{"Sources"}, h.Sources...) }
