package listener

import (
	"net"
	"os"
	"testing"
)

func TestOnFindsWhoListens(t *testing.T) {
	t.Chdir(t.TempDir())
	dir, _ := os.Getwd()
	for _, address := range []string{"127.0.0.1:0", "[::1]:0"} {
		server, err := net.Listen("tcp", address)
		if err != nil {
			t.Log(err)
			continue
		}
		port := server.Addr().(*net.TCPAddr).Port
		found, err := On(port)
		if err != nil || len(found) != 1 || found[0].ID != os.Getpid() || found[0].Dir != dir || !found[0].Listens() {
			t.Errorf("%s: got %+v, %v", address, found, err)
		}
		server.Close()
		if found, err := On(port); err != nil || len(found) != 0 {
			t.Errorf("%s, once closed: got %+v, %v", address, found, err)
		}
	}
}
