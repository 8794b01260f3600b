package pdfium

import "image"

// Picture returns the pixels of an image object as they are stored, whatever
// the page does to them, or nil if they cannot be decoded.
func (p *Page) Picture(h Handle) *image.Gray {
	bitmap := p.call("FPDFImageObj_GetBitmap", word(h))
	if bitmap == 0 {
		return nil
	}
	defer p.dispose("FPDFBitmap_Destroy", bitmap)
	width, height := p.count("FPDFBitmap_GetWidth", bitmap), p.count("FPDFBitmap_GetHeight", bitmap)
	stride := p.count("FPDFBitmap_GetStride", bitmap)
	depth := [...]int{1, 1, 3, 4, 4, 4}[p.count("FPDFBitmap_GetFormat", bitmap)]
	green := min(1, depth-1) // which carries most of the brightness
	pix := p.view(p.call("FPDFBitmap_GetBuffer", bitmap), stride*height)
	gray := image.NewGray(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			gray.Pix[y*width+x] = pix[y*stride+x*depth+green]
		}
	}
	return gray
}
