package packet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/net/html"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/markdown"
)

const (
	pageWidth, minHeight, maxHeight = 1000, 600, 16000 // pixels
	browserTimeout                  = time.Minute
)

const pageHead = `<!doctype html><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<style>
body { font: 16px/1.5 sans-serif; margin: 32px; color: #1f2328; overflow-wrap: anywhere }
pre, code { background: #f3f4f6 } pre { padding: 12px; white-space: pre-wrap }
table { border-collapse: collapse } td, th { border: 1px solid #d0d7de; padding: 4px 10px; overflow-wrap: break-word }
blockquote { margin: 0; padding-left: 16px; border-left: 4px solid #d0d7de }
</style>`

func findBrowser() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func (c *creation) photograph(ctx context.Context, pages []*page, content map[string][]byte) {
	browser := findBrowser()
	if browser == "" {
		c.note("there are no screenshots, because chromium is not on PATH")
		return
	}
	for _, page := range pages {
		if isPlainText(page.Path) {
			continue
		}
		height := likelyHeight(page.text)
		if height > maxHeight {
			c.note(fmt.Sprintf("the screenshot of %s shows its first %d pixels", page.Name, maxHeight))
		}
		picture, err := screenshot(ctx, browser, page.input, min(height, maxHeight))
		if err != nil {
			c.note("there is no screenshot of " + page.Name + " or later pages: " + err.Error())
			return
		}
		content[page.screenshotFile()], c.manifest.Screenshots = picture, append(c.manifest.Screenshots, page.screenshotFile())
	}
}

// likelyHeight errs on the tall side. Chromium's command line takes only the window, and measuring would need a script.
func likelyHeight(text string) int {
	const lineHeight, lineBytes = 32, 80
	return max(minHeight, 100+lineHeight*(strings.Count(text, "\n")+len(text)/lineBytes))
}

func screenshot(ctx context.Context, browser string, in engine.Input, height int) ([]byte, error) {
	body, err := render(in.Text, markdown.DialectOf(in.Path))
	if err != nil {
		return nil, err
	}
	var markup strings.Builder
	if err := html.Render(&markup, body); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "proofmark-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	input, output := filepath.Join(folder, "page.html"), filepath.Join(folder, "page.png")
	if err := os.WriteFile(input, []byte(pageHead+markup.String()), 0o600); err != nil {
		return nil, err
	}
	arguments := []string{
		"--headless", "--disable-gpu", "--hide-scrollbars", "--no-first-run", "--disable-extensions",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", // numeric addresses too
		"--user-data-dir=" + filepath.Join(folder, "profile"), fmt.Sprintf("--window-size=%d,%d", pageWidth, height), "--screenshot=" + output,
	}
	if os.Geteuid() == 0 { // Chromium does not start as root with its sandbox
		arguments = append(arguments, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(ctx, browserTimeout)
	defer cancel()
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(input), "/")}
	command := exec.CommandContext(ctx, browser, append(arguments, address.String())...)
	command.WaitDelay = time.Second
	if said, err := command.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		lines := strings.Split(strings.TrimSpace(string(said)), "\n")
		return nil, fmt.Errorf("%s: %w: %s", filepath.Base(browser), err, rule.Excerpt(lines[len(lines)-1]))
	}
	data, err := os.ReadFile(output)
	if err != nil {
		return nil, err
	}
	return trim(data)
}

// trim cuts off the part of the window that the page did not fill.
func trim(data []byte) ([]byte, error) {
	const margin = 32
	whole, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	picture, ok := whole.(*image.RGBA)
	if !ok {
		return data, nil
	}
	end := len(picture.Pix)
	for end > 0 && picture.Pix[end-1] == 0xff {
		end--
	}
	var out bytes.Buffer
	err = png.Encode(&out, picture.SubImage(image.Rect(0, 0, picture.Rect.Dx(), end/picture.Stride+margin)))
	return out.Bytes(), err
}
