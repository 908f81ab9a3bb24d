package prefs

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"sayso/internal/action"
	"sayso/internal/mask"
	"sayso/internal/words"
)

var errSecret = errors.New("it holds a password or a key, which Sayso does not save; leave that out")

// CheckRule says why a rule cannot be saved: it has a secret in it, or would match nothing.
func CheckRule(rule action.Rule) error {
	if err := (Grant{Rule: rule}).check(); err != nil || rule.Kind != action.PrefixRule {
		return err
	}
	return checkPrefix(rule.Value)
}

func checkPrefix(text string) error {
	if strings.Contains(masked(text), mask.Secret) {
		return errSecret
	}
	_, _, err := ParsePrefix(text)
	return err
}

func masked(text string) string { return mask.Text(text, 2*len(text)+len(mask.Contents)) }

// Problems has a sentence for each thing in the file that is kept, but does not
// do what it seems to: a rule that matches nothing or holds a secret, an unknown key.
func (s *Settings) Problems() []words.Sentence {
	var problems []words.Sentence
	check := func(template words.Template, text string) {
		if err := checkPrefix(text); err != nil {
			problems = append(problems, words.Say(template, words.Name(masked(text)), words.Own(err.Error())))
		}
	}
	for _, text := range s.DeniedCommands {
		check("Change the denied command “%s”: %s.", text)
	}
	allowed := slices.Clone(s.AllowedCommands)
	for _, grant := range s.Grants {
		if grant.Kind == action.PrefixRule {
			allowed = append(allowed, grant.Value)
		}
	}
	for _, text := range allowed {
		check("Change the allowed command “%s”: %s.", text)
	}
	for _, name := range s.unknownKeys {
		const unknown = "Sayso does not know the setting “%s”, and ignores it. Check its spelling."
		problems = append(problems, words.Say(unknown, words.Name(name)))
	}
	return problems
}

// unknownKeys lists the keys, at any depth, that decoding into a type passes over.
func unknownKeys(value hujson.Value, into reflect.Type) []string {
	var unknown []string
	switch node := value.Value.(type) {
	case *hujson.Array:
		for _, element := range node.Elements {
			unknown = append(unknown, unknownKeys(element, into.Elem())...)
		}
	case *hujson.Object:
		for _, member := range node.Members {
			if inner, known := memberType(into, key(member)); known {
				unknown = append(unknown, unknownKeys(member.Value, inner)...)
			} else {
				unknown = append(unknown, spelledKey(member))
			}
		}
	}
	return unknown
}

// memberType is the type that a key of a map or a struct is decoded into.
func memberType(parent reflect.Type, key string) (reflect.Type, bool) {
	if parent.Kind() == reflect.Map {
		return parent.Elem(), true
	}
	for _, field := range reflect.VisibleFields(parent) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name == key {
			return field.Type, true
		}
	}
	return nil, false
}
