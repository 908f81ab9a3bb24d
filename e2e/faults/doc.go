// Package faults breaks the built programs in every way it can. No fault may
// approve anything, lose a record or a setting, or go unexplained.
package faults
