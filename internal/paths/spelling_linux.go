package paths

import "path/filepath"

// nameOnDisk is a path's last step as given, since letter case counts here.
func nameOnDisk(path string) string { return filepath.Base(path) }
