package process

import (
	"os"
	"strconv"
	"strings"
)

func arguments(pid int) []string {
	line, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/cmdline")
	return strings.FieldsFunc(string(line), func(r rune) bool { return r == 0 })
}
