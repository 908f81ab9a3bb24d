// Empty is the yardstick for the hook.
package main

func main() {}
