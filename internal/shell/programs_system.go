package shell

var systemPrograms = ecosystem{programs: []program{}}
var gitPrograms = ecosystem{programs: []program{{names: "git", flags: "-C=dir --no-pager", subs: []program{
	{names: "status log diff show", does: "Look at the repository", effect: surveys, flags: "-# -s --short --oneline --stat", operands: roleRev},
	{names: "push", does: "Upload your commits", danger: Publishes}}}}}

type manifest struct{}
type taskKey struct{}

func (w *walker) checkManifests() {}
func (w *walker) windowsScript(source string, s *state) outcome {
	w.untold("Sayso cannot read this shell.").Code = source
	return unchanged(s)
}
func (c *call) windowsProgram(string) *program { return nil }
