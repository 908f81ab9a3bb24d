package mask

import "strings"

// The shortest random part that makes a word a token.
const shortestToken = 16

// clearPrefixes begin providers' tokens and nothing else.
var clearPrefixes = []string{
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "glrt-", "gldt-",
	"glptt-", "sk-ant-", "sk-proj-", "sk-or-", "sk-svcacct-", "sk_live_", "sk_test_",
	"rk_live_", "rk_test_", "whsec_", "xoxa-", "xoxb-", "xoxe-", "xoxp-", "xoxr-", "xoxs-",
	"xapp-", "AKIA", "AIza", "ya29.", "GOCSPX-", "pypi-Ag", "dckr_pat_", "dop_v1_", "doo_v1_",
	"shpat_", "shpss_", "shpca_", "sq0atp-", "sq0csp-", "lin_api_", "ATATT3", "PMAK-",
	"AGE-SECRET-KEY-", "sb_secret_",
}

// vaguePrefixes could also begin a name, so what follows must look random.
var vaguePrefixes = []string{
	"sk-", "sk_", "hf_", "npm_", "gsk_", "xai-", "pplx-", "r8_", "nvapi-", "tvly-", "sbp_",
	"ntn_", "secret_", "figd_", "glsa_", "glc_", "sntrys_", "sntryu_", "nfp_", "pul-", "dapi",
	"hvs.", "hvb.", "dp.pt.", "dp.st.", "tskey-", "rubygems_", "key-", "SG.", "ASIA", "eyJ",
}

// token reports whether a word holds a provider's token, and where its secret part begins.
func token(word string) (from int, ok bool) {
	if len(word) < shortestToken+3 {
		return 0, false
	}
	from = len(word)
	for _, prefix := range clearPrefixes {
		if i := strings.Index(word, prefix); i >= 0 && len(word)-i-len(prefix) >= shortestToken {
			from = min(from, i+len(prefix))
		}
	}
	for _, prefix := range vaguePrefixes {
		i := strings.Index(word, prefix)
		if i >= 0 && (i == 0 || !isLetter(word[i-1])) && looksRandom(word[i+len(prefix):]) {
			from = min(from, i+len(prefix))
		}
	}
	return from, from < len(word)
}

// looksRandom tells a token from words joined by dashes or underscores.
func looksRandom(s string) bool {
	if len(s) < shortestToken {
		return false
	}
	run, capitals := 0, 0
	for i := range len(s) {
		if isUpper(s[i]) {
			capitals++
		}
		run++
		if !isLetter(s[i]) && !isDigit(s[i]) {
			run = 0
		}
		if run >= shortestToken {
			return true
		}
	}
	return capitals >= 4 && strings.ToUpper(s) != s
}
