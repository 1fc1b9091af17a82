/** A PDF of blank pages, each given as its width and height in points. Readers rebuild the index that it lacks. */
export const pdfOf = (...sizes) => `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count ${sizes.length}/Kids[${sizes.map((_, index) => `${index + 3} 0 R`).join(' ')}]>> endobj
${sizes.map((size, index) => `${index + 3} 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 ${size.join(' ')}]>> endobj`).join('\n')}
trailer <</Root 1 0 R>>`;
