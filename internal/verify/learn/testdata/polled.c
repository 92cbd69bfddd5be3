// Two players on nine LEDs, which show the cursor and the marks by turns. The keys are read once in each turn of a slow loop.
#include <avr/io.h>
#include <util/delay.h>

static const uint16_t lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

static uint8_t has_line(uint16_t marks) {
  for (uint8_t i = 0; i < 8; i++) {
    if ((marks & lines[i]) == lines[i]) return 1;
  }
  return 0;
}

int main(void) {
  uint16_t marks[2] = {0, 0};
  uint8_t cursor = 0, turn = 0, choosing = 1;
  DDRD = 0xFF, DDRB = 1, PORTC = 3;
  for (uint8_t blink = 0;; blink = !blink) {
    uint16_t cell = 1 << cursor;
    if (choosing && !(PINC & 1)) cursor = (cursor + 1) % 9;
    if (!(PINC & 2) && !has_line(marks[0]) && !has_line(marks[1])) {
      while (!(PINC & 2)) {}
      if (!choosing) {
        choosing = 1;
      } else if (!((marks[0] | marks[1]) & cell)) {
        marks[turn] |= cell;
        turn = !turn, choosing = 0;
      }
    }
    uint16_t shown = choosing ? 1 << cursor : marks[0] | (blink ? marks[1] : 0);
    PORTD = shown, PORTB = shown >> 8;
    _delay_ms(130);
  }
}
