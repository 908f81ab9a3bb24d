// Package manual runs the examples in the docs.
package manual
