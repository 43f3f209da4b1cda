package client

import (
	"context"
	"net/http"
	"net/url"
)

// Block stops another user's chat, challenges and friend requests from reaching this one.
func (c *Client) Block(ctx context.Context, userID string) error {
	return c.server.Call(ctx, http.MethodPost, "/api/blocks", c.token, Fields{"user_id": userID}, nil)
}

// Unblock ends a block.
func (c *Client) Unblock(ctx context.Context, userID string) error {
	return c.server.Call(ctx, http.MethodPost, "/api/blocks/"+url.PathEscape(userID)+"/remove", c.token, nil, nil)
}

// Blocks lists all whom the user has blocked.
func (c *Client) Blocks(ctx context.Context) (all []Contact, _ error) {
	for after := ""; ; after = all[len(all)-1].ID {
		var page struct{ Blocks []Contact }
		err := c.server.Call(ctx, http.MethodGet, "/api/blocks?limit=200&after="+url.QueryEscape(after), c.token, nil, &page)
		if err != nil || len(page.Blocks) == 0 {
			return all, err
		}
		all = append(all, page.Blocks...)
	}
}
