import { range, sum } from 'd3-array';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { studentT975 } from '../statistics.ts';

/** A direction in the space of parameters, and how strongly the predictions respond to it. */
interface Axis {
  direction: number[];
  /** The unit change in the predictions that it causes. */
  effect: number[];
  strength: number;
}

/** Noise in the Jacobian tilts the axes, so a gradient may lean this many times `weakest` towards unseen ones. */
const TILT = 3;

/**
 * A least-squares problem near one point: row `i` of the Jacobian is the gradient of prediction `i`. The data
 * cannot see axes that are weaker than `weakest`, so nothing is estimated along them.
 */
export class Linearisation {
  private readonly axes: Axis[];

  constructor(
    private readonly jacobian: number[][],
    private readonly weakest: number,
  ) {
    const svd = new SingularValueDecomposition(new Matrix(jacobian), { autoTranspose: true });
    const [effects, directions] = [svd.leftSingularVectors, svd.rightSingularVectors];
    this.axes = range(Math.min(jacobian.length, jacobian[0].length))
      .map((axis) => ({
        direction: directions.getColumn(axis),
        effect: effects.getColumn(axis),
        strength: svd.diagonal[axis],
      }))
      .filter(({ strength }) => strength > weakest);
  }

  /** The shortest change in the parameters that moves the predictions as near to `wanted` as they can get. */
  solve(wanted: number[]): number[] {
    const lengths = this.axes.map(({ effect, strength }) => dot(effect, wanted) / strength);
    return this.jacobian[0].map((_, parameter) =>
      sum(this.axes, ({ direction }, axis) => direction[parameter] * lengths[axis]),
    );
  }

  /** Whether the data fix the quantity that has this gradient. */
  determines(gradient: number[]): boolean {
    const whole = dot(gradient, gradient);
    const seen = sum(this.axes, ({ direction }) => dot(direction, gradient) ** 2);
    return whole - seen <= whole * (TILT * this.weakest) ** 2;
  }

  /**
   * The standard error and 95% margin of the quantity with this gradient. For a new measurement, `scatter` is
   * the size of its own noise in residuals. Null if the data do not fix it, or leave nothing to judge noise by.
   */
  uncertainty(residuals: number[], gradient: number[], scatter = 0): Uncertainty | null {
    const degrees = residuals.length - this.axes.length;
    if (degrees < 1 || !this.determines(gradient)) return null;
    const leverage = sum(this.axes, ({ direction, strength }) => (dot(direction, gradient) / strength) ** 2);
    const standardError = Math.sqrt((dot(residuals, residuals) / degrees) * (leverage + scatter ** 2));
    return { standardError, margin: studentT975(degrees) * standardError };
  }

  /** The gradient of one parameter itself. */
  unit(parameter: number): number[] {
    return this.jacobian[0].map((_, i) => Number(i === parameter));
  }
}

export interface Uncertainty {
  standardError: number;
  margin: number;
}

export function dot(a: readonly number[], b: readonly number[]): number {
  return sum(a, (value, i) => value * b[i]);
}
