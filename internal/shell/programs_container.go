package shell

import (
	"slices"
	"strings"
)

const (
	dockerListFlags = "-a --all -q --quiet -s --size -l -n= -f= --filter= --format= --no-trunc --digests --no-stream"
	dockerLogFlags  = "-f --follow -n= --tail= --since= --until= -t --timestamps --no-color --no-log-prefix"
	composeFlags    = "-f=read --file=read -p= --project-name= --profile="
)

var composeSubs = []program{
	{names: "logs", does: "Show the log of {the containers}", effect: looks, flags: dockerLogFlags, operands: roleText},
	{names: "ps ls images top version port", does: "List the containers", effect: looks, flags: dockerListFlags + " --services --status=", operands: roleText},
	{names: "config", does: "Check the containers' settings", effect: surveys, flags: "-q --quiet --services --volumes", then: composeConfig},
	{names: "down rm", does: "Stop and remove the containers", danger: Deletes, when: []variant{{flags: "-v --volumes", does: "Remove the containers and their data", danger: LosesWork}}},
	{names: "up run exec build create", does: "Build or run containers", danger: RunsCode},
	{names: "start stop restart kill pull", does: "Start or stop containers", danger: Configures},
	{names: "push", does: "Publish the images", danger: Publishes},
}

var dockerObjects = []program{
	{names: "ps ls list images top port stats history df version info show", does: "List containers, images or their state", effect: looks, flags: dockerListFlags, operands: roleText},
	{names: "inspect", does: "Show the details of {}", effect: looks, flags: "-f= --format= --type=", operands: roleText, then: dockerInspect},
	{names: "rm rmi remove prune", does: "Delete containers, images or their data", danger: Deletes},
	{names: "run exec", does: "Run a command in a container", danger: RunsCode, open: true},
	{names: "build buildx create", does: "Build an image or a container", danger: RunsCode},
	{names: "start stop restart kill pause pull login logout use tag cp", does: "Change containers or Docker's settings", danger: Configures},
	{names: "push", does: "Publish the image {}", danger: Publishes, operands: roleText},
	{names: "logs", does: "Show the log of {}", effect: looks, flags: dockerLogFlags, operands: roleText},
}

var containerPrograms = ecosystem{programs: []program{
	{names: "docker podman nerdctl", version: "-v", also: dockerObjects, subs: []program{
		{names: "container image volume network system context", subs: dockerObjects},
		{names: "compose", flags: composeFlags, subs: composeSubs}},
		safe: "docker ps -a --format '{{.Names}}'\ndocker compose -f c.yml logs --tail 20 web\ndocker image ls\ndocker inspect -f '{{.State.Status}}' web\ndocker compose config -q",
		asks: "docker run x\ndocker -H tcp://x ps\ndocker system prune\ndocker inspect web\ndocker compose config\ndocker compose down -v"},
	{names: "docker-compose podman-compose", version: "-v", flags: composeFlags, subs: composeSubs},
	{names: "kubectl oc", inherits: true, flags: "-n= --namespace= --context= --request-timeout=", subs: []program{
		{names: "get describe top events explain api-resources api-versions version", does: "Look at {the cluster}", effect: looks, operands: roleText, then: kubernetesSecrets,
			flags: "-A --all-namespaces -o= --output= -l= --selector= --field-selector= --show-labels --sort-by= --no-headers -w --watch --client --containers --ignore-not-found"},
		{names: "logs", does: "Show the log of {}", effect: looks, operands: roleText, flags: "-f --follow -c= --container= -p --previous --tail= --since= -l= --all-containers --timestamps"},
		{names: "cluster-info", does: "Look at the cluster", effect: looks},
		{names: "kustomize", does: "Put together the settings in {this folder}", effect: surveys, operands: roleCode, then: localOperands},
		{names: "config", subs: []program{
			{names: "current-context get-contexts get-clusters", does: "Show which cluster is in use", effect: looks},
			{names: "view", does: "Show the clusters' settings", instead: revealsSecret},
			{names: "*", does: "Change which cluster is in use", danger: Configures}}},
		{names: "rollout", subs: []program{{names: "status history", does: "Look at {}", effect: looks, flags: "--timeout=", operands: roleText}, {names: "*", does: "Change the cluster", danger: Publishes}}},
		{names: "auth", subs: []program{{names: "can-i whoami", does: "Check your rights in the cluster", effect: looks, flags: "--list", operands: roleText}}},
		{names: "delete drain", does: "Delete {things} from the cluster", danger: Publishes | Deletes, operands: roleText},
		{names: "exec run debug attach", does: "Run a command in the cluster", danger: Publishes | RunsCode, open: true},
		{names: "*", does: "Change the cluster", danger: Publishes}},
		safe: "kubectl -n prod get pods -o wide\nkubectl logs web --tail=5",
		asks: "kubectl get secret db -o yaml\nkubectl get cm,Secrets\nkubectl apply -f x\nkubectl get --raw /x\nkubectl get pods --kubeconfig x\nkubectl get po -o go-template-file=.env\nkubectl kustomize github.com/a/b"},
	{names: "helm", inherits: true, flags: "-n= --namespace=", subs: []program{
		{names: "list ls history version", does: "List the releases", effect: looks, flags: "-A -a --all --short", operands: roleText},
		{names: "lint template", does: "Check the chart", effect: checks, flags: "-f=read --values=read --set= --strict", operands: roleCode},
		{names: "uninstall delete", does: "Delete a release from the cluster", danger: Publishes | Deletes},
		{names: "install upgrade rollback push", does: "Change the cluster", danger: Publishes}}, safe: "helm lint chart", asks: "helm template x --post-renderer ./y"},
	{names: "terraform tofu", version: "-v -version version", style: whole, flags: "-chdir=dir", subs: []program{
		{names: "validate providers", does: "Check the infrastructure's code", effect: checks, style: whole, flags: "-json -no-color"},
		{names: "fmt", does: "Format {the code}", effect: fixes, style: whole, flags: "-recursive -diff", operands: roleCode, when: []variant{{flags: "-check", effect: checks, calms: true}}},
		{names: "destroy", does: "Destroy the infrastructure", danger: Publishes | Deletes},
		{names: "apply import taint state", does: "Change the infrastructure", danger: Publishes}}, safe: "terraform fmt -check", asks: "terraform apply\nterraform output"},
	{names: "aws gcloud gsutil az doctl flyctl fly heroku pulumi cdk sam ansible ansible-playbook supabase railway", does: "Use a cloud account", danger: Publishes, then: cloudStem},
}}

func composeConfig(c *call) {
	if !c.has("-q --quiet --services --volumes") {
		c.add(c.part, Effect{Kind: Reveals, Text: "It shows the settings with the values from .env filled in."})
	}
}

// dockerInspect lets a format pick fields that are not the container's environment.
func dockerInspect(c *call) {
	format := c.value("-f --format")
	rest := format
	for _, field := range [...]string{".State", ".NetworkSettings", ".Mounts", ".Name", ".Id", ".Image", ".Created", ".RestartCount", ".Config.Image", ".Size"} {
		rest = strings.ReplaceAll(rest, field, "x")
	}
	whole := !strings.Contains(format, "{{") || Open(format) || strings.Contains(rest, "$") || strings.Contains(rest, " .") || strings.Contains(rest, "{.") || strings.Contains(rest, "(.")
	if whole && !slices.Contains(c.name, "network") && !slices.Contains(c.name, "volume") {
		c.add(c.part, Effect{Kind: Reveals, Text: "It shows a container's environment variables, which often hold passwords."})
	}
}

func kubernetesSecrets(c *call) {
	if format := c.value("-o --output"); strings.Contains(format, "file") || Open(format) {
		c.unknown("It takes the format " + quoted(format) + " from a file.")
	}
	if slices.ContainsFunc(c.operands, func(word string) bool { return strings.Contains(strings.ToLower(word), "secret") || Open(word) }) {
		c.add(c.part, Effect{Kind: Reveals, Text: "It shows the cluster's secrets."})
	}
}

// localOperands refuses a name that starts like a host, which would be downloaded.
func localOperands(c *call) {
	for _, word := range c.operands {
		if first, _, _ := strings.Cut(word, "/"); strings.ContainsAny(strings.TrimLeft(first, "."), ".:@") && !c.exists(c.dir, word) {
			c.unknown(quoted(word) + " could be an address on the network.")
		}
	}
}

// cloudStem offers no prefix shorter than a service and its action.
func cloudStem(c *call) { c.part.stem = min(3, len(c.part.Words)) }
