package db

import (
	"maps"
	"slices"
	"sync"

	"hone/model"
)

// unsettled is the skills on which this server has committed evidence that may not
// be in the counters yet. Only a read of those need look at arrivals too.
type unsettled struct {
	mu sync.Mutex
	// latest numbers each skill's last commit.
	latest  map[model.ID]int64
	commits int64
}

func (u *unsettled) add(skills []model.ID) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.commits++
	for _, skill := range skills {
		u.latest[skill] = u.commits
	}
}

// among drops the other skills from its argument.
func (u *unsettled) among(skills []model.ID) []model.ID {
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.DeleteFunc(skills, func(skill model.ID) bool { return u.latest[skill] == 0 })
}

// mark returns the function to call once all that is committed by now has been counted.
func (u *unsettled) mark() (settled func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	mark := u.commits
	return func() {
		u.mu.Lock()
		defer u.mu.Unlock()
		maps.DeleteFunc(u.latest, func(_ model.ID, commit int64) bool { return commit <= mark })
	}
}
