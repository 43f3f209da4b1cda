package rating

import "encoding/json"

// Rank is the index of a seat's place in a result's `ranking`. Seats that it lacks share the last.
func Rank(result json.RawMessage, seat int) int {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(result, &fields) // no result ranks nobody
	ranking := listOf[[]int](fields["ranking"])
	return groupOf(ranking, seat, len(ranking))
}
