package scheduler

import "slices"

// fairQueue serves its users in turn, and each user's jobs in order.
type fairQueue struct {
	users []string
	jobs  map[string][]*job
	size  int
}

func (q *fairQueue) push(j *job) {
	if q.jobs == nil {
		q.jobs = map[string][]*job{}
	}
	if len(q.jobs[j.user]) == 0 {
		q.users = append(q.users, j.user)
	}
	q.jobs[j.user] = append(q.jobs[j.user], j)
	q.size++
	j.queue = q
}

// pop takes a job from the next eligible user, or returns nil. Users who are skipped lose their turn.
func (q *fairQueue) pop(eligible func(user string) bool) *job {
	for range len(q.users) {
		user := q.users[0]
		q.users = q.users[1:]
		if !eligible(user) {
			q.users = append(q.users, user)
			continue
		}
		j := q.jobs[user][0]
		if q.drop(j) {
			q.users = append(q.users, user)
		}
		return j
	}
	return nil
}

func (q *fairQueue) remove(j *job) {
	if !q.drop(j) {
		q.users = without(q.users, j.user)
	}
}

// drop takes a job from its user's list, and says whether they have more.
func (q *fairQueue) drop(j *job) (more bool) {
	j.queue = nil
	q.size--
	q.jobs[j.user] = without(q.jobs[j.user], j)
	if len(q.jobs[j.user]) > 0 {
		return true
	}
	delete(q.jobs, j.user)
	return false
}

// without removes an item from a list, in place.
func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
