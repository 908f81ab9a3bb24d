package catalog

import (
	"sayso/internal/action"
	"sayso/internal/words"
)

// Stake names what a step puts at stake, more closely than its dangers do. It sets
// the words and the risk of a request, and never what a switch or a rule covers.
type Stake uint8

// The stakes. With none, a step is described by its dangers and effects.
const (
	NoStake Stake = iota

	onlyLooks
	looksOnline
	looksAtNetwork

	readsData
	changesData
	destroysData

	changesOnline
	destroysOnline
	deploys
	releases
	mayPublish
	posts
	mergesOnline
	sends
	sendsLocally
	worksElsewhere
	// Pushes is for git's push. Its Subject has the remote, if that is named.
	Pushes
	forcePushes

	usesSecrets
	signsIn
	administers
	erasesDisk
	shreds
	shutsDown
	stopsPrograms
	opensProgram

	installs
	installsEverywhere
	uninstalls
	downloads

	runsContainer
	changesContainers
	deletesContainers
	deletesContainerData

	changesBranch
	deletesMergedBranch
	deletesBranch
	deletesWhatIsRebuilt

	runsAgentsCode
	runsProject
	startsAgent
)

var stakes = [...]struct {
	risk action.Risk
	says words.Template
}{
	NoStake: {action.Routine, ""},

	onlyLooks:      {action.Routine, "Only looks, and changes nothing."},
	looksOnline:    {action.Routine, "Only looks, using your account. The agent sees what is there."},
	looksAtNetwork: {action.Routine, "Only asks the network about it, and changes nothing."},

	readsData:    {action.Caution, "The query appears only to read. The agent sees the data."},
	changesData:  {action.Caution, "Can change the database, and there may be no way back."},
	destroysData: {action.Dangerous, "Can erase data in a database for good."},

	changesOnline:  {action.Caution, "Can change things in your account, which may affect others or cost money."},
	destroysOnline: {action.Dangerous, "Removes it for everyone who uses it. Cannot be undone."},
	deploys:        {action.Dangerous, "Changes what is live, for everyone who uses it. Cannot be undone."},
	releases:       {action.Dangerous, "Changes what others download, under your name. Cannot be undone."},
	mayPublish:     {action.Dangerous, "Its name suggests that it publishes something, which cannot be undone."},
	posts:          {action.Caution, "It is done in your name, and others can see it."},
	mergesOnline:   {action.Caution, "Changes the shared code for everyone, in your name."},
	sends:          {action.Caution, "Data can leave this computer, and cannot be called back."},
	sendsLocally:   {action.Caution, "Can change the data of a server that runs on this computer."},
	worksElsewhere: {action.Caution, "Can change things on another computer, where Sayso keeps no copy."},
	Pushes:         {action.Caution, "Sends your commits to the shared repository, where others can see them."},
	forcePushes:    {action.Dangerous, "Can erase other people's commits there. Cannot be undone."},

	usesSecrets:   {action.Dangerous, "Can show passwords or keys to the agent."},
	signsIn:       {action.Caution, "Changes which account later commands use."},
	administers:   {action.Dangerous, "Has full control of this computer, and can change or erase anything."},
	erasesDisk:    {action.Dangerous, "Can erase everything on a disk. Cannot be undone."},
	shreds:        {action.Dangerous, "Overwrites files so that they are gone from the disk for good."},
	shutsDown:     {action.Dangerous, "Closes all your programs. Work that is not saved is lost."},
	stopsPrograms: {action.Caution, "A program that is stopped loses what it has not saved."},
	opensProgram:  {action.Caution, "Opens on your screen. If it is a program, it will run."},

	installs:           {action.Caution, "Downloads other people's code, which can then run on this computer."},
	installsEverywhere: {action.Caution, "Puts other people's code on this computer, outside the project."},
	uninstalls:         {action.Caution, "Whatever needs it stops working until it is installed again."},
	downloads:          {action.Caution, "Saves files from the internet on this computer."},

	runsContainer:        {action.Caution, "Runs code in a container, which can use the network and shared folders."},
	changesContainers:    {action.Caution, "Can interrupt the programs that run in containers."},
	deletesContainers:    {action.Caution, "What was stored only inside those containers is lost."},
	deletesContainerData: {action.Dangerous, "Erases stored data, such as databases. Cannot be undone."},

	changesBranch:        {action.Routine, "Changes the files and commits of this branch, on this computer only."},
	deletesMergedBranch:  {action.Caution, "Git refuses if any commits would be lost."},
	deletesBranch:        {action.Dangerous, "Commits that are on no other branch can be lost."},
	deletesWhatIsRebuilt: {action.Caution, "Deletes files that can be built or downloaded again."},

	runsAgentsCode: {action.Caution, "The agent wrote this code, and it could do anything that you can."},
	runsProject:    {action.Caution, "Runs the project's own code, which could do anything that you can."},
	startsAgent:    {action.Caution, "That agent can act by itself, and may cost money."},
}

// Risk is the least risk of a step with this stake.
func (s Stake) Risk() action.Risk { return stakes[s].risk }

// Sentence says it for people. It is zero for NoStake.
func (s Stake) Sentence() words.Sentence { return words.Say(stakes[s].says) }

// OnlyLooks reports a use that changes nothing, of a program that could.
func (s Stake) OnlyLooks() bool { return s == onlyLooks || s == looksOnline || s == looksAtNetwork }

// RunsAgentsCode reports code that is given on the command line.
func (s Stake) RunsAgentsCode() bool { return s == runsAgentsCode }
