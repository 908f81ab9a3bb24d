package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/internal/shell/argv"
)

// list walks statements that follow one another.
func (w *walker) list(stmts []*syntax.Stmt, s *state, stdin string) outcome {
	defer w.Leave()
	result := unchanged(s)
	if !w.Enter() {
		return result
	}
	out, exited := "", false
	for _, stmt := range stmts {
		// What follows an exit is judged all the same.
		exited = exited || result.either() == nil
		s = cmp.Or(result.either(), s)
		result = w.stmt(stmt, s, stdin)
		out = joinOutput(out, result.out)
	}
	if exited {
		return outcome{out: argv.AnyText}
	}
	result.out = out
	return result
}

// joinOutput is what two commands print between them.
func joinOutput(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return argv.AnyText
}

func (w *walker) stmt(stmt *syntax.Stmt, s *state, stdin string) outcome {
	if !w.Spend(1) {
		return unchanged(s)
	}
	w.current = stmt
	first := len(w.parts)
	diverted := false
	for _, redirect := range stmt.Redirs {
		for _, dir := range s.dirs {
			stdin = w.redirect(redirect, s.in(dir), stdin)
		}
		diverted = diverted || divertsOutput(redirect)
	}
	redirections := w.parts[first:]
	result := w.command(stmt.Cmd, s, stdin)
	w.checkOverwrites(redirections, w.parts[first:])
	if len(stmt.Redirs) > 0 && slices.ContainsFunc(stmt.Redirs, canFail) {
		result.failed = merge(result.failed, s)
		result.out = argv.OrNothing(result.out)
	}
	if diverted {
		result.out = argv.AnyText
	}
	if stmt.Negated {
		result.ok, result.failed = result.failed, result.ok
	}
	if stmt.Background || stmt.Coprocess || stmt.Disown {
		return unchanged(merge(s, result.either()))
	}
	return result
}

func (w *walker) command(cmd syntax.Command, s *state, stdin string) outcome {
	switch cmd := cmd.(type) {
	case nil:
		return unchanged(s)
	case *syntax.CallExpr:
		return inEachDir(s, func(s *state) outcome { return w.simple(cmd, s, stdin) })
	case *syntax.DeclClause:
		return inEachDir(s, func(s *state) outcome { return w.declare(cmd, s) })
	case *syntax.BinaryCmd:
		return w.chain(cmd, s, stdin)
	case *syntax.Block:
		return w.list(cmd.Stmts, s, stdin)
	case *syntax.Subshell:
		return outcome{s, s, w.list(cmd.Stmts, s, stdin).out}
	case *syntax.IfClause:
		return w.branches(cmd, s, stdin)
	case *syntax.CaseClause:
		return w.cases(cmd, s, stdin)
	case *syntax.WhileClause:
		return w.while(cmd, s, stdin)
	case *syntax.ForClause:
		return inEachDir(s, func(s *state) outcome { return w.loop(cmd, s, stdin) })
	case *syntax.TestClause:
		return inEachDir(s, func(s *state) outcome { w.test(cmd.X, s); return outcome{s, s, ""} })
	case *syntax.ArithmCmd:
		return unchanged(w.arithmetic(cmd.X, s))
	case *syntax.LetClause:
		for _, expr := range cmd.Exprs {
			s = w.arithmetic(expr, s)
		}
		return unchanged(s)
	case *syntax.TimeClause:
		return w.inner(cmd.Stmt, s, stdin)
	case *syntax.FuncDecl:
		// A function can take any program's name. Its body is still held
		// against the denied prefixes.
		w.unclear("It defines a command of its own, which could do anything.")
		w.inner(cmd.Body, &state{dirs: s.dirs}, argv.AnyText)
	case *syntax.CoprocClause:
		w.unclear("It starts a second program beside it, which could do anything.")
		w.inner(cmd.Stmt, s, argv.AnyText)
	default:
		w.unidentified("It is written in an unusual way, which could hide other commands.")
	}
	return unchanged(s)
}

func (w *walker) inner(stmt *syntax.Stmt, s *state, stdin string) outcome {
	if stmt == nil {
		return unchanged(s)
	}
	return w.list([]*syntax.Stmt{stmt}, s, stdin)
}

// inEachDir walks something once for each folder that the shell could be in.
func inEachDir(s *state, walk func(*state) outcome) outcome {
	if len(s.dirs) == 1 {
		return walk(s)
	}
	result := walk(s.in(s.dirs[0]))
	for _, dir := range s.dirs[1:] {
		result = result.or(walk(s.in(dir)))
	}
	return result
}

// chain walks &&, || and pipes. The parser nests them to the left, however
// flat they are, so they are unwound in a loop.
func (w *walker) chain(cmd *syntax.BinaryCmd, s *state, stdin string) outcome {
	links := []*syntax.BinaryCmd{cmd}
	for {
		left := links[len(links)-1].X
		next, ok := left.Cmd.(*syntax.BinaryCmd)
		if !ok || left.Negated || len(left.Redirs) > 0 || isPipe(next) != isPipe(cmd) {
			break
		}
		links = append(links, next)
	}
	first := len(w.parts)
	result := w.stmt(links[len(links)-1].X, s, stdin)
	for _, link := range slices.Backward(links) {
		right := len(w.parts)
		result = w.link(link, result, s, stdin)
		if isPipe(link) { // both sides start at once
			w.checkOverwrites(w.parts[right:], w.parts[first:right])
		}
	}
	if isPipe(cmd) {
		// zsh runs a pipeline's last step in the shell itself, and bash does not.
		s = merge(s, result.either())
		result.ok = s
		result.failed = s
	}
	return result
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

// link walks the right side of an operator, given how the left side ended.
func (w *walker) link(link *syntax.BinaryCmd, left outcome, start *state, stdin string) outcome {
	if link.Op == syntax.PipeAll {
		left.out = argv.AnyText
	}
	if isPipe(link) {
		return w.stmt(link.Y, start, left.out)
	}
	from := left.ok
	skipped := outcome{failed: left.failed}
	if link.Op == syntax.OrStmt {
		w.forks++
		from = left.failed
		skipped = outcome{ok: left.ok}
	}
	right := w.stmt(link.Y, cmp.Or(from, left.either(), start), stdin)
	result := skipped
	if from != nil {
		result = right.or(skipped)
	}
	switch {
	case link.Op == syntax.OrStmt && left.out == argv.Harmless &&
		argv.IsNumber(strings.TrimSpace(right.out)):
		result.out = argv.Harmless
	case skipped.either() == nil:
		result.out = joinOutput(left.out, right.out)
	default:
		result.out = joinOutput(left.out, argv.OrNothing(right.out))
	}
	return result
}

func (w *walker) branches(clause *syntax.IfClause, s *state, stdin string) outcome {
	var after *state
	for ; clause != nil; clause = clause.Else {
		w.forks++
		if len(clause.Cond) == 0 {
			return unchanged(cmp.Or(merge(after, w.list(clause.Then, s, stdin).either()), s))
		}
		cond := w.list(clause.Cond, s, stdin)
		after = merge(after, w.list(clause.Then, cmp.Or(cond.ok, s), stdin).either())
		s = cmp.Or(cond.failed, s)
	}
	return unchanged(merge(after, s))
}

func (w *walker) cases(clause *syntax.CaseClause, s *state, stdin string) outcome {
	w.text(clause.Word, s)
	for _, item := range clause.Items {
		w.forks++
		for _, pattern := range item.Patterns {
			w.text(pattern, s)
		}
		s = merge(s, w.list(item.Stmts, s, stdin).either())
	}
	return unchanged(s)
}

func (w *walker) while(clause *syntax.WhileClause, s *state, stdin string) outcome {
	return w.repeat(s, func(s *state) *state {
		cond := w.list(clause.Cond, s, stdin)
		if clause.Until {
			cond.ok, cond.failed = cond.failed, cond.ok
		}
		return merge(cond.failed, w.list(clause.Do, cmp.Or(cond.ok, s), stdin).either())
	})
}

// repeat walks a loop's body until another round could bring nothing new.
func (w *walker) repeat(s *state, round func(*state) *state) outcome {
	for w.Spend(1) {
		next := merge(s, w.round(s, round))
		if next.equal(s) {
			break
		}
		s = next
	}
	return unchanged(s)
}

// round walks a loop's body once, taking in the ways out through break and continue.
func (w *walker) round(s *state, body func(*state) *state) *state {
	var exits *state
	outer := w.exits
	w.exits = &exits
	after := body(s)
	w.exits = outer
	if outer != nil {
		*outer = merge(*outer, exits) // as by "break 2"
	}
	return merge(after, exits)
}

func (w *walker) loop(clause *syntax.ForClause, s *state, stdin string) outcome {
	body := func(s *state) *state { return w.list(clause.Do, s, stdin).either() }
	switch loop := clause.Loop.(type) {
	case *syntax.CStyleLoop:
		return w.repeat(w.arithmetic(loop.Init, s), func(s *state) *state {
			return w.arithmetic(loop.Post, cmp.Or(body(w.arithmetic(loop.Cond, s)), s))
		})
	case *syntax.WordIter:
		items := w.words(loop.Items, s)
		if clause.Select || len(items) == 0 {
			items = []string{argv.AnyText}
		}
		w.checkVariable(loop.Name.Value, argv.AnyText, false)
		after := s
		for _, item := range items {
			step := func(s *state) *state {
				return body(s.set(loop.Name.Value,
					strings.ReplaceAll(item, argv.AnyWords, argv.AnyText)))
			}
			if !argv.Known(item) {
				s = w.repeat(s, step).ok // it stands for any number of items
			} else if w.Spend(1) {
				s = cmp.Or(w.round(s, step), s)
			}
			after = merge(after, s)
		}
		return unchanged(after)
	}
	w.unidentified("It repeats steps in an unusual way, which could hide other commands.")
	return unchanged(s)
}
