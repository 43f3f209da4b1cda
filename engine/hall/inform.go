package hall

// Inform gives users a notice of something outside the hall, which reaches them even if they are offline.
type Inform struct {
	UserIDs    []string
	Kind, Text string
	// AuthorID is the user whose words are in the text, with whom it is erased.
	AuthorID string
}

func (e Inform) apply(h *Hall) error {
	users := make([]*user, len(e.UserIDs))
	for i, id := range e.UserIDs {
		users[i] = h.addressee(id)
	}
	h.informOfUser(news(e.Kind, e.Text), e.AuthorID, nil, users...)
	return nil
}
